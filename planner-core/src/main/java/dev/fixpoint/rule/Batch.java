package dev.fixpoint.rule;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.Set;

/**
 * Rules that run together. One round runs them in their order, where each run of node and
 * expression rules between two passes shares one walk of the plan.
 */
public final class Batch {
  private enum Strategy {
    ONCE,
    TO_FIXPOINT,
    ALTERNATING
  }

  private final String name;
  private final Strategy strategy;
  private final Array<Rule> rules;
  private final TraitSet neededTraits;

  private final boolean needsStatistics;

  private Batch(String name, Strategy strategy, Array<Rule> rules, TraitSet neededTraits) {
    this(name, strategy, rules, neededTraits, false);
  }

  private Batch(
      String name,
      Strategy strategy,
      Array<Rule> rules,
      TraitSet neededTraits,
      boolean needsStatistics) {
    this.needsStatistics = needsStatistics;
    this.name = name;
    this.strategy = strategy;
    this.rules = rules;
    this.neededTraits = neededTraits;
  }

  /** One round, whose walks go bottom-up and offer each node to each rule once. */
  public static Batch once(String name, Rule... rules) {
    return new Batch(name, Strategy.ONCE, Array.of(rules), TraitSet.NONE);
  }

  /** As many rounds as it takes until no rule changes anything. */
  public static Batch toFixpoint(String name, Rule... rules) {
    return new Batch(name, Strategy.TO_FIXPOINT, Array.of(rules), TraitSet.NONE);
  }

  /**
   * One round, and if it changes the plan, the batch before it again; and so on, a bounded number
   * of times, until the plan comes out as it was. It is for rules that add what the batch before
   * moves away, and so would never rest among its rules.
   */
  public static Batch alternating(String name, Rule... rules) {
    return new Batch(name, Strategy.ALTERNATING, Array.of(rules), TraitSet.NONE);
  }

  public String name() {
    return name;
  }

  public boolean runsToFixpoint() {
    return strategy == Strategy.TO_FIXPOINT;
  }

  public boolean alternates() {
    return strategy == Strategy.ALTERNATING;
  }

  public Array<Rule> rules() {
    return rules;
  }

  /** Whether the batch runs on a plan at all. */
  public boolean runsOn(LogicalPlan plan) {
    return neededTraits.isEmpty() || plan.containsAny(neededTraits);
  }

  /** This batch, skipped for a plan that has none of these traits. */
  public Batch onlyWith(Trait... traits) {
    return new Batch(name, strategy, rules, TraitSet.of(traits), needsStatistics);
  }

  /** This batch, skipped for a plan none of whose tables has statistics. */
  public Batch onlyWithStatistics() {
    return new Batch(name, strategy, rules, neededTraits, true);
  }

  public boolean needsStatistics() {
    return needsStatistics;
  }

  /** This batch with more rules after its own. */
  public Batch plus(Iterable<? extends Rule> more) {
    return new Batch(name, strategy, rules.appendAll(more), neededTraits, needsStatistics);
  }

  /** This batch without the rules of these names. */
  public Batch without(Set<String> ruleNames) {
    return new Batch(
        name,
        strategy,
        rules.filter(rule -> !ruleNames.contains(rule.name())),
        neededTraits,
        needsStatistics);
  }
}
