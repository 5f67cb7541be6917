package dev.fixpoint.testkit.golden;

import io.vavr.collection.Array;

/** The first line of a case, such as {@code optimize strict fires=PushDownPredicate}. */
public record Header(Directive directive, Array<String> options) {
  private static final Array<String> FLAGS = Array.of("strict", "ordered", "guarded");
  private static final Array<String> RULE_LISTS = Array.of("fires", "skips", "only", "without");

  static Header parse(String line) {
    Array<String> words = Array.of(line.strip().split("\\s+", -1));
    Array<Directive> directives = Array.of(Directive.values());
    Directive directive =
        directives
            .find(candidate -> candidate.word().equals(words.head()))
            .getOrElseThrow(() -> unknown(words.head(), directives.map(Directive::word)));
    for (String option : words.tail()) {
      if (!FLAGS.contains(option)
          && !RULE_LISTS.exists(key -> option.matches(key + "=[^,]+(,[^,]+)*"))) {
        throw unknown(option, FLAGS.appendAll(RULE_LISTS.map(key -> key + "=Rule,Rule")));
      }
    }
    return new Header(directive, words.tail());
  }

  private static IllegalArgumentException unknown(String word, Array<String> known) {
    return new IllegalArgumentException("`" + word + "` is none of: " + known.mkString(" "));
  }

  /** The rules that must change the plan. */
  public Array<String> fires() {
    return rules("fires");
  }

  /** The rules that are switched on, and must not change the plan. */
  public Array<String> skips() {
    return rules("skips");
  }

  Array<String> only() {
    return rules("only");
  }

  Array<String> without() {
    return rules("without");
  }

  boolean isStrict() {
    return options.contains("strict");
  }

  boolean isGuarded() {
    return options.contains("guarded");
  }

  boolean isOrdered() {
    return options.contains("ordered");
  }

  private Array<String> rules(String key) {
    return options
        .filter(option -> option.startsWith(key + "="))
        .flatMap(option -> Array.of(option.substring(key.length() + 1).split(",", -1)));
  }
}
