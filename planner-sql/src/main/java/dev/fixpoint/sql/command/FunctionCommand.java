package dev.fixpoint.sql.command;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** A command that makes or drops a function. */
public sealed interface FunctionCommand extends ParsedStatement {
  /** A parameter of a SQL function. */
  record Input(Name name, DataType type, Option<WrittenExpression> defaultValue) {}

  /**
   * {@code CREATE FUNCTION ... RETURN}.
   *
   * @param returns for a table function, the struct of one row; none if it is to be inferred
   * @param body the query of a table function, or one that selects the value of a scalar function
   * @param mayReadTables false after CONTAINS SQL
   */
  record CreateInSql(
      Name name,
      IfExists ifExists,
      Visibility visibility,
      Array<Input> inputs,
      boolean givesRows,
      Option<DataType> returns,
      boolean mayReadTables,
      LogicalPlan body,
      Span text)
      implements FunctionCommand {}

  /** {@code CREATE FUNCTION ... AS 'a.Class'}. */
  record CreateExternal(Name name, IfExists ifExists, Visibility visibility)
      implements FunctionCommand {}

  /** DROP FUNCTION. */
  record Drop(Name name, boolean isTemporary, boolean ifExists) implements FunctionCommand {}
}
