package dev.fixpoint.rule;

import io.vavr.collection.Array;
import java.util.Set;

/**
 * Rules that run together. One round runs them in their order, where each run of node and
 * expression rules between two passes shares one walk of the plan.
 */
public final class Batch {
  private final String name;
  private final boolean toFixpoint;
  private final Array<Rule> rules;

  private Batch(String name, boolean toFixpoint, Array<Rule> rules) {
    this.name = name;
    this.toFixpoint = toFixpoint;
    this.rules = rules;
  }

  /** One round, whose walks go bottom-up and offer each node to each rule once. */
  public static Batch once(String name, Rule... rules) {
    return new Batch(name, false, Array.of(rules));
  }

  /** As many rounds as it takes until no rule changes anything. */
  public static Batch toFixpoint(String name, Rule... rules) {
    return new Batch(name, true, Array.of(rules));
  }

  public String name() {
    return name;
  }

  public boolean runsToFixpoint() {
    return toFixpoint;
  }

  public Array<Rule> rules() {
    return rules;
  }

  /** This batch with more rules after its own. */
  public Batch plus(Iterable<? extends Rule> more) {
    return new Batch(name, toFixpoint, rules.appendAll(more));
  }

  /** This batch without the rules of these names. */
  public Batch without(Set<String> ruleNames) {
    return new Batch(name, toFixpoint, rules.filter(rule -> !ruleNames.contains(rule.name())));
  }
}
