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
  /**
   * INSERT, UPDATE, DELETE, MERGE and CREATE … AS as the standard has them, and temporary tables.
   */
  STANDARD_WRITES,
  /** MERGE has WHEN NOT MATCHED BY SOURCE. */
  MERGE_BY_SOURCE,
  /** In every release, MERGE fails if it changes a row twice, even if it only deletes it. */
  MERGE_CHECKS_CARDINALITY,
  /** CREATE OR REPLACE TABLE. */
  REPLACE_TABLE,
  /**
   * A row of a table is identified by {@code tableoid} and {@code ctid}; otherwise by {@code
   * rowid}.
   */
  TUPLE_IDS,
  /** It has enough functions that those which it lacks are defined by others. */
  EXPANDS_CALLS,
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
