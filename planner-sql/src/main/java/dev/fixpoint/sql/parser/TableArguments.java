package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.NamedArgument;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedJoin;
import dev.fixpoint.unresolved.UnresolvedRelation;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedStar;
import dev.fixpoint.unresolved.UnresolvedSubquery;
import dev.fixpoint.unresolved.UnresolvedSubqueryAlias;
import dev.fixpoint.unresolved.UnresolvedTableFunction;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * Builds a call in FROM. With a table among its arguments, the function is called for each of that
 * table's rows, and gets the row as a struct:
 *
 * <pre>f(1, TABLE(t))  →  SELECT f.* FROM (SELECT struct(*) AS row FROM t), LATERAL f(1, row) AS f
 * </pre>
 */
final class TableArguments {
  private static final String ROW = "TABLE argument";

  private TableArguments() {}

  static LogicalPlan call(Array<String> name, Array<Expression> arguments, Span span) {
    Array<LogicalPlan> tables = arguments.flatMap(TableArguments::tableOf);
    if (tables.isEmpty()) {
      return new UnresolvedTableFunction(name, arguments, span);
    }
    if (tables.size() > 1) {
      throw new SqlException(
          "TABLE_VALUED_FUNCTION_TOO_MANY_TABLE_ARGUMENTS",
          "a function takes at most one table",
          span);
    }

    Expression struct = new UnresolvedFunction("struct", Array.of(star(Array.empty(), span)), span);
    LogicalPlan rows =
        select(new UnresolvedAlias(struct, Array.of(ROW), span), tables.head(), span);
    LogicalPlan call =
        new UnresolvedTableFunction(name, arguments.map(TableArguments::withRow), span);
    LogicalPlan results = new UnresolvedSubqueryAlias(name.last(), Array.empty(), call, span);
    LogicalPlan join =
        new UnresolvedJoin(JoinType.INNER, rows, results, UnresolvedJoin.Criteria.NONE, true, span);
    return select(star(name.takeRight(1), span), join, span);
  }

  private static Option<LogicalPlan> tableOf(Expression argument) {
    if (argument instanceof NamedArgument named) {
      return tableOf(named.value());
    }
    if (!(argument instanceof UnresolvedFunction call
        && call.name().equalsIgnoreCase("table")
        && call.children().size() == 1)) {
      return Option.none();
    }
    Expression content = call.children().head();
    if (content instanceof UnresolvedAttribute table) {
      return Option.some(new UnresolvedRelation(table.nameParts(), table.span()));
    }
    return content instanceof UnresolvedSubquery query ? Option.some(query.plan()) : Option.none();
  }

  private static Expression withRow(Expression argument) {
    if (argument instanceof NamedArgument) {
      return argument.mapChildren(TableArguments::withRow);
    }
    return tableOf(argument).isEmpty()
        ? argument
        : new UnresolvedAttribute(Array.of(ROW), Written.spanOf(argument));
  }

  private static Expression star(Array<String> qualifier, Span span) {
    return new UnresolvedStar(qualifier, Array.empty(), span);
  }

  private static LogicalPlan select(Expression item, LogicalPlan input, Span span) {
    return new UnresolvedSelect(
        UnresolvedSelect.Form.SELECT,
        false,
        Array.of(item),
        UnresolvedSelect.Clauses.NONE,
        input,
        span);
  }
}
