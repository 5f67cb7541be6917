package dev.fixpoint.sql.command;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.control.Option;

/** SHOW or DESCRIBE. A pattern has {@code *} for any text, and {@code |} between alternatives. */
public sealed interface Inquiry extends ParsedStatement {
  /** What SHOW lists. */
  enum Listed {
    CATALOGS,
    DATABASES,
    TABLES,
    TABLES_EXTENDED,
    VIEWS,
    FUNCTIONS,
    USER_FUNCTIONS,
    SYSTEM_FUNCTIONS
  }

  /** What is asked about a table or view. */
  enum Aspect {
    COLUMNS,
    CREATE_STATEMENT,
    DESCRIPTION,
    EXTENDED_DESCRIPTION
  }

  /** SHOW TABLES and its kin. */
  record Listing(Listed listed, Option<Name> namespace, Option<String> pattern)
      implements Inquiry {}

  /** SHOW CURRENT NAMESPACE. */
  record CurrentNamespace() implements Inquiry {}

  /** DESCRIBE DATABASE. */
  record OfNamespace(Name namespace, boolean extended) implements Inquiry {}

  /** DESCRIBE FUNCTION. */
  record OfFunction(Name function) implements Inquiry {}

  /** DESCRIBE QUERY. */
  record OfQuery(LogicalPlan query) implements Inquiry {}

  /** DESCRIBE TABLE, SHOW COLUMNS or SHOW CREATE TABLE. */
  record OfTable(Name table, Aspect aspect, Option<PartitionSpec> partition) implements Inquiry {}

  /** DESCRIBE TABLE with a column. */
  record OfColumn(Name table, Name column) implements Inquiry {}

  /** SHOW TBLPROPERTIES. */
  record Properties(Name table, Option<String> key) implements Inquiry {}

  /** SHOW PARTITIONS. */
  record Partitions(Name table, Option<PartitionSpec> partition) implements Inquiry {}
}
