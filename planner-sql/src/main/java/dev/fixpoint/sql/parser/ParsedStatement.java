package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Map;

/** What a statement asks for, with its queries as unresolved plans. */
public sealed interface ParsedStatement {
  /** A name as it was written. */
  record Name(Array<String> parts, Span span) {
    @Override
    public String toString() {
      return String.join(".", parts);
    }
  }

  /** What CREATE does if the name is taken. */
  enum IfExists {
    FAIL,
    IGNORE,
    REPLACE
  }

  /** Where a table or a view is kept. */
  enum Visibility {
    STORED,
    TEMPORARY,
    GLOBAL_TEMPORARY
  }

  /** A query. */
  record Select(LogicalPlan plan) implements ParsedStatement {}

  /** EXPLAIN of a query. */
  record Explain(LogicalPlan plan, boolean extended) implements ParsedStatement {}

  /** PRIMARY KEY or UNIQUE, unless it is declared NOT ENFORCED or NORELY. */
  record Key(Array<Name> columns, boolean primary) {}

  /** A column of CREATE TABLE. */
  record ColumnDefinition(
      String name, DataType type, boolean notNull, Option<Expression> defaultValue, Span span) {}

  /**
   * CREATE TABLE, with columns of its own, or those of another table or of a query.
   *
   * @param partitionColumns the names in PARTITIONED BY
   * @param properties the options and table properties, and the format under {@code provider}
   */
  record CreateTable(
      Name name,
      IfExists ifExists,
      Visibility visibility,
      Array<ColumnDefinition> columns,
      Array<Key> keys,
      Array<Name> partitionColumns,
      Map<String, String> properties,
      Option<Name> like,
      Option<LogicalPlan> source)
      implements ParsedStatement {}

  /** CREATE VIEW; the span is that of the query's text. */
  record CreateView(
      Name name,
      IfExists ifExists,
      Visibility visibility,
      Array<String> columnNames,
      LogicalPlan source,
      Span text)
      implements ParsedStatement {}

  /** CREATE DATABASE. */
  record CreateDatabase(Name name, IfExists ifExists) implements ParsedStatement {}

  /** DROP TABLE or DROP VIEW. */
  record DropEntry(Name name, boolean isView, boolean ifExists) implements ParsedStatement {}

  /** DROP DATABASE. */
  record DropDatabase(Name name, boolean ifExists, boolean cascade) implements ParsedStatement {}

  /** USE. */
  record Use(Name name) implements ParsedStatement {}

  /** A column in INSERT's PARTITION clause, with its value if all rows have the same. */
  record PartitionValue(Name column, Option<Expression> value) {}

  /**
   * The rows of a query, and where they go.
   *
   * @param columns empty if the query's columns go by position or by their own names
   */
  record Insertion(
      Name table,
      boolean overwrite,
      Array<PartitionValue> partition,
      Array<Name> columns,
      boolean byName,
      LogicalPlan source) {}

  /** INSERT, or several of them that share a FROM clause. */
  record Insert(Array<Insertion> insertions) implements ParsedStatement {}
}
