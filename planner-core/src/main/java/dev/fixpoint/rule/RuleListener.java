package dev.fixpoint.rule;

import dev.fixpoint.diagnostic.SqlException;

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
   * Told if built-in rules still undo each other after the last round that a batch is given. The
   * plan is right all the same, so optimizing goes on.
   */
  default void onCutShort(SqlException reason) {}

  /**
   * A listener for tests. It fails with INTERNAL_ERROR, naming the rules, as soon as one breaks the
   * {@link PlanInvariants} or a batch does not converge.
   */
  static RuleListener checkingInvariants() {
    return new RuleListener() {
      @Override
      public void onChange(RuleChange change) {
        PlanInvariants.check(change);
      }

      @Override
      public void onCutShort(SqlException reason) {
        throw reason;
      }
    };
  }
}
