package dev.fixpoint.tree;

/**
 * Something that a node is or does. Each node knows the traits of its whole subtree as a bit mask,
 * so a walk can skip what cannot concern it.
 */
public enum Trait {
  /** Not analyzed yet. */
  UNRESOLVED,
  /** May give another value each time that it is evaluated. */
  NONDETERMINISTIC,
  /** Has one value throughout a query that is not known while planning, like the current date. */
  KNOWN_AT_RUN_TIME,
  /** May raise a run-time error. */
  CAN_FAIL,
  /** A node that Fixpoint does not define. */
  FOREIGN,

  COLUMN,
  CALL,
  /** A call that tells NULL from other values: a NULL test, {@code <=>} or coalesce. */
  NULL_TEST,
  CAST,
  CASE,
  AND,
  OR,
  /** A call that takes a field of a struct, or of each struct in an array. */
  FIELD_ACCESS,
  LAMBDA_VARIABLE,
  SUBQUERY,
  /** Like the next two, not seen from outside the subquery that it stands in. */
  AGGREGATE_CALL,
  WINDOW_CALL,
  GENERATOR_CALL,

  RELATION,
  /** A table whose handle is a {@code ScanSource}, or the scan that was negotiated with it. */
  SCAN,
  VALUES,
  SUBQUERY_ALIAS,
  /** A hint or a repartitioning. */
  ADVICE,
  BARRIER,
  FILTER,
  PROJECT,
  JOIN,
  /** A left, right or full join. */
  OUTER_JOIN,
  /** An inner join without a condition. */
  CROSS_JOIN,
  LATERAL_JOIN,
  AGGREGATE,
  GROUPING_SETS,
  WINDOW,
  GENERATE,
  DISTINCT,
  SORT,
  LIMIT,
  UNION,
  SET_OPERATION,
  WITH,
  CTE_REF,
  RECURSIVE_UNION,
  RECURSIVE_REF,
  /** The root of a statement that writes, such as INSERT or CREATE VIEW. */
  WRITE;

  final long bit = 1L << ordinal();
  final TraitSet alone = new TraitSet(bit);
}
