package dev.fixpoint.optimizer;

/** Where among the built-in batches a user's rule runs. In each, rules run until none fires. */
public enum Phase {
  /** On the plan as analyzed, less its aliases: subqueries and CTEs stand as they were written. */
  EARLY,
  /** Among the built-in operator rules, which go on working on what the rule makes. */
  OPERATORS,
  /** On the finished plan; no built-in rule follows. */
  LATE
}
