package dev.fixpoint.interop.sql.spelling;

/** What some engines can do in the structure of a query. The writer does without if it can. */
public enum Feature {
  /** LEFT SEMI JOIN and LEFT ANTI JOIN; otherwise EXISTS is written. */
  SEMI_JOIN,
  /** SEMI JOIN and ANTI JOIN, for an equality between sides that read no other query's row. */
  KEYED_SEMI_JOIN,
  /** LATERAL VIEW; otherwise a lateral join. */
  LATERAL_VIEW,
  /** IN over a subquery is NULL where it must be, in a select list too. */
  THREE_VALUED_IN,
  /** FULL JOIN without an equality between its sides. */
  FULL_JOIN_WITHOUT_KEY,
  /** Grouping sets in a subquery that reads the row of another query. */
  CORRELATED_GROUPING_SETS,
  /** Maps with the same entries in another order fall into one group. */
  MAPS_AS_KEYS,
  /** AS MATERIALIZED. */
  MATERIALIZED_CTE,
  /** MAX RECURSION LEVEL. */
  RECURSION_LEVEL,
  /** UNION without ALL in a recursive CTE. */
  RECURSIVE_UNION_DISTINCT,
  /** NULL sorts as the least value unless the query says otherwise. */
  NULLS_LEAST,

  /** Spark's own INSERT, UPDATE, DELETE, MERGE, CREATE TABLE … AS and CREATE VIEW. */
  SPARK_WRITES
}
