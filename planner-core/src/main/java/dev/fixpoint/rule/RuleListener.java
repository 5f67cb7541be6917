package dev.fixpoint.rule;

/** Watches the analyzer's and the optimizer's rules. Planning is slower while one listens. */
@FunctionalInterface
public interface RuleListener {
  /** Stands for no listener, and costs nothing. */
  RuleListener NONE = change -> {};

  /**
   * Told after each change, in order. For a deep plan that is on another thread, while the caller
   * waits.
   */
  void onChange(RuleChange change);

  /**
   * Told each time that a rule was offered something, whether or not it changed it. The time is the
   * rule's own, without that of the rules that it ran for a subquery or a view.
   */
  default void onAttempt(String rule, long nanoseconds) {}

  /**
   * A listener that fails with INTERNAL_ERROR, naming the rule, as soon as one breaks the {@link
   * PlanInvariants}.
   */
  static RuleListener checkingInvariants() {
    return PlanInvariants::check;
  }
}
