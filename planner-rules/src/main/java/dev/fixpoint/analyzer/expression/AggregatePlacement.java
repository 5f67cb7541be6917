package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;

/** Checks what an aggregate holds, and finds the query whose rows it aggregates. */
final class AggregatePlacement {
  private AggregatePlacement() {}

  static AggregateCall filtered(AggregateCall aggregate, Expression given) {
    Expression filter = UnknownValues.as(given, DataTypes.BOOLEAN);
    String flaw = null;
    if (!filter.type().is(TypeKind.BOOLEAN)) {
      flaw = "must be boolean, not " + filter.type();
    } else if (!filter.isDeterministic()) {
      flaw = "must be deterministic";
    } else if (filter.contains(Trait.AGGREGATE_CALL) || filter.contains(Trait.WINDOW_CALL)) {
      flaw = "cannot hold an aggregate or a window function";
    }
    if (flaw != null) {
      throw new SqlException("INVALID_AGGREGATE_FILTER", "the FILTER of an aggregate " + flaw);
    }
    return aggregate.withFilter(filter);
  }

  /** The aggregate itself, or the column that holds it if it belongs to an enclosing query. */
  static Expression place(AggregateCall written, ExpressionResolver resolver) {
    AggregateCall aggregate = (AggregateCall) resolver.selectNames().inlineAliases(written);
    checkArguments(aggregate);
    if (resolver.selectNames().usesGenerator(aggregate)) {
      throw new SqlException(
          switch (resolver.clause()) {
            case HAVING -> "INVALID_WHERE_CONDITION";
            case ORDER_BY -> "UNSUPPORTED_EXPR_FOR_OPERATOR";
            default -> "UNRESOLVED_COLUMN";
          },
          "a generator in the select list runs after grouping; use LATERAL VIEW to aggregate its column");
    }
    QueryScope owner = ownerOf(aggregate, resolver.scope());
    if (owner == resolver.scope()) {
      resolver.clause().requireAggregatesAllowed();
      return aggregate;
    }
    QueryScope.AggregateOwner adopter = owner.aggregateOwner();
    if (adopter == null) {
      throw new SqlException(
          "UNSUPPORTED_EXPR_FOR_OPERATOR",
          "this aggregate reads only columns of an enclosing query, and so belongs to a clause that allows none");
    }
    return adopter.adopt(aggregate);
  }

  static SqlException nested() {
    return new SqlException(
        "NESTED_AGGREGATE_FUNCTION",
        "an aggregate cannot hold another; compute the inner one in a subquery");
  }

  private static void checkArguments(AggregateCall aggregate) {
    for (int i = 0; i < aggregate.children().size(); i++) {
      Expression argument = aggregate.children().get(i);
      if (argument.contains(Trait.AGGREGATE_CALL)) {
        throw nested();
      }
      if (argument.contains(Trait.WINDOW_CALL)) {
        throw new SqlException(
            "NESTED_AGGREGATE_FUNCTION",
            "an aggregate cannot hold a window function; compute that in a subquery");
      }
      if (argument.contains(Trait.LAMBDA_VARIABLE) && Lambda.hasFreeVariable(argument)) {
        throw new SqlException(
            "INVALID_LAMBDA_FUNCTION_CALL", "an aggregate cannot read the parameter of a lambda");
      }
      if (!argument.isDeterministic()) {
        throw new SqlException(
            "AGGREGATE_FUNCTION_WITH_NONDETERMINISTIC_EXPRESSION",
            "the arguments of an aggregate must be deterministic; compute them in a subquery");
      }
    }
  }

  /** An aggregate belongs to the innermost query that it reads a column of. */
  private static QueryScope ownerOf(AggregateCall aggregate, QueryScope scope) {
    if (scope.enclosing() == null || aggregate.references().isEmpty()) {
      return scope;
    }
    for (QueryScope each = scope; each != null; each = each.enclosing()) {
      if (each.row().entries().exists(entry -> aggregate.references().contains(entry.column()))) {
        return each;
      }
    }
    return scope;
  }
}
