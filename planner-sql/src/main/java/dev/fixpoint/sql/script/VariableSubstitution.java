package dev.fixpoint.sql.script;

import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.parser.StatementText;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces the variables in one statement by their values, as text, as Spark and Hive do. It looks
 * into strings, quoted names and hints, but not into comments.
 *
 * <p>{@code ${name}} must be defined. {@code $name} stays as it is unless it is defined, because
 * JSON paths and regular expressions have dollars of their own.
 */
public final class VariableSubstitution {
  /** Hive keeps these namespaces apart. To Spark, they all mean the session's settings. */
  private static final List<String> NAMESPACES =
      List.of("hivevar:", "hiveconf:", "spark:", "sparkconf:");

  private static final String SWITCH = "spark.sql.variable.substitute";

  private static final Pattern REFERENCE =
      Pattern.compile("\\$(?:\\{([^\\s{}$]++)}|([A-Za-z_]\\w*+))");

  private static final Pattern HINT = Pattern.compile("/\\*\\+[^*]*+\\*/");

  /** A few statements that each double a variable must not be able to fill the heap. */
  private static final int STATEMENT_LENGTH_PER_CHARACTER_ADDED = 64;

  private static final int MOST_NESTED_VARIABLES = 40;

  private final Settings settings;
  private final int mostCharacters;
  private final Set<String> expanding = new HashSet<>();
  private long characters;

  private VariableSubstitution(Settings settings, Limits limits) {
    this.settings = settings;
    this.mostCharacters =
        Math.max(limits.statementLength(), Limits.DEFAULT.statementLength())
            / STATEMENT_LENGTH_PER_CHARACTER_ADDED;
  }

  /** The statement's text with its variables replaced; none if it has no variable. */
  public static Option<Source> apply(StatementText statement, Settings settings, Limits limits) {
    return statement.span().text().indexOf('$') < 0
            || settings.get(SWITCH).exists("false"::equalsIgnoreCase)
        ? Option.none()
        : new VariableSubstitution(settings, limits).substitute(statement);
  }

  private Option<Source> substitute(StatementText statement) {
    Span whole = statement.span();
    List<Source.Edit> edits = new ArrayList<>();
    Map<String, Diagnostic> undefined = new LinkedHashMap<>();
    Matcher found = REFERENCE.matcher(whole.source().text()).region(whole.start(), whole.end());
    BitSet inHints = new BitSet();
    HINT.matcher(whole.source().text())
        .region(whole.start(), whole.end())
        .results()
        .forEach(hint -> inHints.set(hint.start() - whole.start(), hint.end() - whole.start()));
    while (found.find()) {
      boolean isInToken = statement.hasTokenAt(found.start());
      if (isInToken || inHints.get(found.start() - whole.start())) {
        Span reference = new Span(whole.source(), found.start(), found.end());
        // What looks like a hint may stand in a comment, so it needs no value.
        expand(found, reference, isInToken ? undefined : new HashMap<>())
            .forEach(text -> edits.add(new Source.Edit(reference.start(), reference.end(), text)));
      }
    }
    if (!undefined.isEmpty()) {
      throw new SqlException(Array.ofAll(undefined.values()));
    }
    return Option.when(!edits.isEmpty(), () -> whole.edited(edits));
  }

  /** A variable's value, in which the variables that it names are replaced too. */
  private Option<String> expand(MatchResult found, Span use, Map<String, Diagnostic> undefined) {
    boolean hasBraces = found.group(1) != null;
    String name = found.group(hasBraces ? 1 : 2);
    Option<String> value = settings.get(withoutNamespace(name));
    if (value.isEmpty()) {
      if (hasBraces) {
        undefined.computeIfAbsent(name, unseen -> undefined(name, use));
      }
      return value;
    }
    characters += value.get().length();
    if (characters > mostCharacters || expanding.size() == MOST_NESTED_VARIABLES) {
      throw SqlException.limitExceeded(
              "the variables of a statement may hold at most %d characters, and nest %d deep"
                  .formatted(mostCharacters, MOST_NESTED_VARIABLES))
          .orAt(use);
    }
    if (!expanding.add(name)) {
      throw new SqlException(
          "RECURSIVE_SUBSTITUTION_VARIABLE", "the value of `" + name + "` refers to itself", use);
    }
    String expanded =
        REFERENCE
            .matcher(value.get())
            .replaceAll(
                inner ->
                    Matcher.quoteReplacement(
                        inner.group(1) == null
                            ? inner.group()
                            : expand(inner, use, undefined).getOrElse("")));
    expanding.remove(name);
    return Option.some(expanded);
  }

  /** The key of the setting that holds a variable. */
  public static String withoutNamespace(String name) {
    return NAMESPACES.stream().anyMatch(name::startsWith)
        ? name.substring(name.indexOf(':') + 1)
        : name;
  }

  private static Diagnostic undefined(String name, Span use) {
    return new Diagnostic(
        "UNDEFINED_SUBSTITUTION_VARIABLE",
        "the variable `%1$s` has no value; give it one with SET, or with -d %1$s=VALUE"
            .formatted(withoutNamespace(name)),
        use);
  }
}
