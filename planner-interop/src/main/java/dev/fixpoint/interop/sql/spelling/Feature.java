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
  SPARK_WRITES,
  /** Spark's VERSION AS OF, TIMESTAMP AS OF and WITH (options) after a table's name. */
  READ_OPTIONS,
  /** The engine tests the conjuncts of a condition in an order of its own. */
  REORDERS_CONDITIONS,
  /** It also computes both sides of an AND or OR that stands inside an expression. */
  EAGER_CONNECTIVES,
  /** An index serves a comparison of a bare column, even with a value of a wider type. */
  INDEXES,
  /** Not the engine's, but the plan's: all that it reads is known to sort strings by code point. */
  BINARY_COLLATION,
  /** The caller's: strings and NULLs are to sort in the engine's own way. */
  OWN_ORDER,
  /** The caller's: the engine must not be free to add an error. */
  STRICT
}
