package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.context.InlinedFunctions;
import dev.fixpoint.analyzer.naming.ResolvedParts;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedTableFunction;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.Map;

/** Resolves the calls of SQL functions: matches arguments with parameters, and inlines the body. */
final class StoredCalls {
  private StoredCalls() {}

  static Expression scalar(
      StoredFunction function, UnresolvedFunction call, ExpressionResolver resolver) {
    if (function.givesRows()) {
      throw new SqlException(
          "NOT_A_SCALAR_FUNCTION",
          function.name() + " is a table function, and can stand only in FROM");
    }
    if (resolver.clause() == Clause.ORDER_BY
        || resolver.clause() == Clause.LIMIT
        || call.window().isDefined()) {
      throw misplaced(call.window().isDefined() ? "before OVER" : "in " + resolver.clause());
    }
    CallResolver.requireNoClauses(call);
    ResolvedParts parts = resolver.partsForNaming();
    if (parts != null) {
      parts.addSpelling(call, function.name().toString());
    }

    AnalysisState state = resolver.state();
    Array<Expression> arguments = arguments(function, call.arguments(), call.span(), resolver);
    InlinedFunctions.Body body = FunctionBodies.of(function, call.span(), resolver.scope(), state);
    if (body == null || Faults.anyFailed(arguments)) {
      return Faults.failedExpression();
    }
    Expression value = ((Project) body.plan()).items().head().expression();
    if (arguments.exists(Lambda::hasFreeVariable)
        || (resolver.names().isInLambda() && value.contains(Trait.SUBQUERY))) {
      throw SqlException.unsupported(
          "a SQL function in a lambda, if it reads the lambda's parameter or holds a subquery,");
    }
    if (!value.contains(Trait.SUBQUERY)) {
      return FunctionInlining.intoExpression(body.parameters(), arguments, value);
    }
    if (resolver.clause() == Clause.STANDALONE) {
      throw SqlException.unsupported("a subquery in " + resolver.clause());
    }
    state.inlined().notePendingCall();
    return new PendingCall(function.name(), body.parameters(), value, arguments);
  }

  static LogicalPlan table(
      StoredFunction function,
      UnresolvedTableFunction call,
      QueryScope scope,
      AnalysisState state) {
    if (!function.givesRows()) {
      throw new SqlException("NOT_A_TABLE_FUNCTION", function.name() + " gives a value, not rows");
    }
    ExpressionResolver resolver = new ExpressionResolver(state, scope, Clause.FROM);
    Array<Expression> arguments = arguments(function, call.arguments(), call.span(), resolver);
    InlinedFunctions.Body body = FunctionBodies.of(function, call.span(), scope, state);
    if (body == null || Faults.anyFailed(arguments)) {
      return state.failedPlan();
    }
    LogicalPlan rows =
        FunctionInlining.intoPlan(body.parameters(), arguments, body.plan(), state.ids());
    return new SubqueryAlias(Array.of(function.name().name()), rows);
  }

  static SqlException misplaced(String place) {
    return new SqlException(
        "UNSUPPORTED_SQL_UDF_USAGE",
        "a SQL function cannot stand " + place + "; select its value under an alias first");
  }

  /** One value for each parameter, of its type. */
  private static Array<Expression> arguments(
      StoredFunction function, Array<Expression> written, Span span, ExpressionResolver resolver) {
    CallArguments given = new CallArguments(written, resolver);
    if (given.hasFailed()) {
      return Array.of(Faults.failedExpression());
    }
    CallSite call = given.callOf(function.name().name());
    if (!call.arguments().forAll(Expression::isResolved)) {
      throw new SqlException("INVALID_LAMBDA_FUNCTION_CALL", function.name() + " takes no lambda");
    }
    Map<Integer, Expression> placed = place(function, call);
    AnalysisState state = resolver.state();
    return Array.tabulate(
        function.inputs().size(),
        i -> {
          StoredFunction.Input input = function.inputs().get(i);
          Expression value = placed.get(i);
          if (value == null) {
            String sql = input.defaultValue().getOrElseThrow(() -> missing(function, input, call));
            value = FunctionBodies.defaultOf(function, sql, span, resolver.scope(), state);
          }
          Expression argument = value;
          return state.under(
              function.body().settings(), () -> FunctionBodies.cast(argument, input.type(), state));
        });
  }

  private static Map<Integer, Expression> place(StoredFunction function, CallSite call) {
    if (call.size() > function.inputs().size()) {
      throw wrongCount(function, call);
    }
    Map<Integer, Expression> placed = new HashMap<>();
    call.arguments().forEach(argument -> placed.put(placed.size(), argument));
    for (CallSite.NamedArgument named : call.namedArguments()) {
      int position =
          function.inputs().indexWhere(input -> input.name().equalsIgnoreCase(named.name()));
      if (position < 0) {
        throw new SqlException(
            "UNRECOGNIZED_PARAMETER_NAME",
            signatureOf(function) + " has no parameter `" + named.name() + "`");
      }
      if (placed.put(position, named.value()) != null) {
        throw new SqlException(
            "DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT",
            function.name() + " gets two values for `" + named.name() + "`");
      }
    }
    return placed;
  }

  private static SqlException missing(
      StoredFunction function, StoredFunction.Input input, CallSite call) {
    return call.namedArguments().isEmpty()
        ? wrongCount(function, call)
        : new SqlException(
            "REQUIRED_PARAMETER_NOT_FOUND",
            function.name() + " needs a value for `" + input.name() + "`");
  }

  private static SqlException wrongCount(StoredFunction function, CallSite call) {
    return new SqlException(
        "WRONG_NUM_ARGS",
        "cannot call " + signatureOf(function) + " with " + Counts.of(call.size(), "argument"));
  }

  private static String signatureOf(StoredFunction function) {
    return function.name()
        + function
            .inputs()
            .map(input -> input.name() + " " + input.type())
            .mkString("(", ", ", ")");
  }
}
