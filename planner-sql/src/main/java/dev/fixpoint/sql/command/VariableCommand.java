package dev.fixpoint.sql.command;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** A command on session variables. */
public sealed interface VariableCommand extends ParsedStatement {
  /** DECLARE, with a type, a default, or both. */
  record Declare(
      Array<Name> names, boolean replaces, Option<DataType> type, Option<Expression> defaultValue)
      implements VariableCommand {}

  /** SET VAR: the variables get the values of the query's only row, or NULL if it has none. */
  record Assign(Array<Name> names, LogicalPlan query) implements VariableCommand {}

  /** DROP TEMPORARY VARIABLE. */
  record Drop(Name name, boolean ifExists) implements VariableCommand {}
}
