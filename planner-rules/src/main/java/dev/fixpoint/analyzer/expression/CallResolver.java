package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.context.Suggestions;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.function.TableFunction;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.type.StructType;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedStar;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Binds a call to its function, and checks that its kind of function may stand where it does. */
final class CallResolver {
  private static final Array<Expression> ONE = Array.of(Literal.of(1));

  private final ExpressionResolver resolver;
  private final AnalysisState state;
  private int storedCalls;
  private int aggregates;

  CallResolver(ExpressionResolver resolver) {
    this.resolver = resolver;
    this.state = resolver.state();
  }

  Expression resolve(UnresolvedFunction call) {
    String name = NameIndex.fold(call.name());
    if (name.equals("grouping") || name.equals("grouping_id")) {
      return grouping(name, call);
    }
    if (name.equals(UnresolvedFunction.SCRIPT)
        && call.arguments().size() > 1
        && call.arguments().get(1) instanceof Literal row
        && row.type() instanceof StructType rowType) {
      return UnknownValues.script(call.arguments().removeAt(1), rowType, resolver);
    }
    Option<SqlFunction> function = lookup(call.nameParts(), state);
    Option<StoredFunction> stored =
        function.isEmpty()
            ? state.catalogs().findFunction(call.nameParts(), resolver.scope())
            : Option.none();
    if (stored.exists(StoredFunction::isExternal)) {
      return UnknownValues.external(stored.get(), call, resolver);
    }
    if (stored.isDefined()) {
      storedCalls++;
      return StoredCalls.scalar(stored.get(), call, resolver);
    }
    if (function.isEmpty() && TimeWindowCalls.isWindow(call, state)) {
      requireNoClauses(call);
      return resolver.selectNames().timeWindow(call, () -> call.arguments().map(resolver::operand));
    }
    if (function.isEmpty() && name.equals("window_time")) {
      requireNoClauses(call);
      return TimeWindowCalls.windowTime(call.arguments().map(resolver::operand));
    }
    if (function.isEmpty()) {
      state
          .faults()
          .report(
              unknownFunction("UNRESOLVED_ROUTINE", call.nameParts(), call.span(), state),
              resolver.scope());
    }
    int storedCallsBefore = storedCalls;
    int aggregatesBefore = aggregates;
    boolean readsInput =
        resolver.names().seesSelectList()
            && call.window().isEmpty()
            && function.exists(CallResolver::isAggregate);
    Expression bound =
        readsInput
            ? resolver.names().preferringInput(() -> bind(name, function, call))
            : bind(name, function, call);
    if (bound instanceof GeneratorCall && storedCalls > storedCallsBefore) {
      throw StoredCalls.misplaced("in the argument of a generator");
    }
    if (bound instanceof GeneratorCall
        && resolver.clause() != Clause.FROM
        && function.exists(CallResolver::isOnlyForFrom)) {
      throw new SqlException(
          "NOT_A_SCALAR_FUNCTION", name + " is a table function, and can stand only in FROM");
    }
    if (call.window().isDefined()) {
      return WindowResolver.resolve(bound, call.window().get(), resolver);
    }
    if (bound instanceof WindowOnlyCall) {
      throw new SqlException("WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE", name + " needs an OVER clause");
    }
    if (!(bound instanceof AggregateCall aggregate)) {
      return bound;
    }
    if (aggregates > aggregatesBefore) {
      // The inner one may have become a column of an enclosing query.
      throw AggregatePlacement.nested();
    }
    aggregates++;
    return AggregatePlacement.place(aggregate, resolver);
  }

  static Option<SqlFunction> lookup(Array<String> nameParts, AnalysisState state) {
    String qualifier =
        nameParts.size() == 1 ? "builtin" : NameIndex.fold(String.join(".", nameParts.init()));
    boolean isKnownPlace = qualifier.equals("builtin") || qualifier.equals("system.builtin");
    return isKnownPlace ? state.settings().functions().lookup(nameParts.last()) : Option.none();
  }

  static Diagnostic unknownFunction(
      String errorClass, Array<String> nameParts, Span call, AnalysisState state) {
    String written = String.join(".", nameParts);
    Span name =
        call.isKnown() && call.text().startsWith(written)
            ? new Span(call.source(), call.start(), call.start() + written.length())
            : call;
    Array<String> names =
        state.faults().wantsSuggestions() ? state.settings().functions().names() : Array.empty();
    return new Diagnostic(errorClass, "no function `" + written + "`", name)
        .withSuggestions(
            Suggestions.closest(nameParts.last(), names, known -> known, known -> true));
  }

  static void requireNoClauses(UnresolvedFunction call) {
    if (!call.clauses().equals(UnresolvedFunction.Clauses.NONE)) {
      throw new SqlException(
          "INVALID_SQL_SYNTAX",
          "`" + call.name() + "` takes no DISTINCT, FILTER, IGNORE NULLS, WITHIN GROUP or OVER");
    }
  }

  private static boolean isOperator(String name) {
    return !name.isEmpty() && !Character.isLetter(name.charAt(0));
  }

  private static boolean isAggregate(SqlFunction function) {
    return function instanceof AggregateFunction;
  }

  private static boolean isOnlyForFrom(SqlFunction function) {
    return function instanceof TableFunction table && table.isOnlyInFrom();
  }

  private Expression bind(String name, Option<SqlFunction> function, UnresolvedFunction call) {
    if (isOperator(name) && call.arguments().exists(UnresolvedStar.class::isInstance)) {
      throw new SqlException("INVALID_USAGE_OF_STAR_OR_REGEX", "* cannot be an operand of " + name);
    }
    CallArguments arguments =
        new CallArguments(name.equals("count") ? countArguments(call) : call.arguments(), resolver);
    Array<SortOrder> withinGroup =
        call.withinGroup().map(key -> resolver.sortOrder(key, resolver.operand(key.key())));
    Expression filter =
        call.filter().isEmpty() ? Literal.TRUE : resolver.operand(call.filter().get());
    if (function.isEmpty()
        || arguments.hasFailed()
        || Faults.anyFailed(withinGroup)
        || Faults.hasFailed(filter)) {
      return Faults.failedExpression();
    }
    CallSite site = arguments.callOf(name);
    if (call.isDistinct()
        || !withinGroup.isEmpty()
        || call.nullTreatment() != UnresolvedFunction.NullTreatment.UNSPECIFIED) {
      Option<Boolean> ignoreNulls =
          Option.when(
              call.nullTreatment() != UnresolvedFunction.NullTreatment.UNSPECIFIED,
              call.nullTreatment() == UnresolvedFunction.NullTreatment.IGNORE);
      site =
          site.withModifiers(new CallSite.Modifiers(call.isDistinct(), ignoreNulls, withinGroup));
    }
    Expression bound;
    try {
      bound = bindToArguments(function.get(), site);
    } catch (SqlException e) {
      if (!arguments.hasFailed()) {
        throw e;
      }
      return Faults.failedExpression();
    }
    return arguments.hasFailed()
        ? Faults.failedExpression()
        : withClauses(bound, call, filter, site);
  }

  private Expression bindToArguments(SqlFunction function, CallSite site) {
    try {
      return CharPadding.bind(function, site, state.usage());
    } catch (SqlException e) {
      Array<Expression> values =
          site.arguments().appendAll(site.modifiers().withinGroup().map(SortOrder::key));
      if (!e.errorClass().startsWith("DATATYPE_MISMATCH") || !UnknownValues.areAmong(values)) {
        throw e;
      }
      return UnknownValues.bind(function, site);
    }
  }

  private static Expression withClauses(
      Expression bound, UnresolvedFunction call, Expression filter, CallSite site) {
    if (!bound.isResolved()) {
      throw new SqlException("INVALID_LAMBDA_FUNCTION_CALL", site.name() + " takes no lambda");
    }
    if (!(bound instanceof AggregateCall aggregate)) {
      if (call.filter().isDefined()) {
        throw site.unsupportedClause("FILTER");
      }
      return bound;
    }
    AggregateCall distinct = call.isDistinct() ? aggregate.withDistinct(true) : aggregate;
    return call.filter().isEmpty() ? distinct : AggregatePlacement.filtered(distinct, filter);
  }

  private static Array<Expression> countArguments(UnresolvedFunction call) {
    if (call.arguments().size() != 1
        || !(call.arguments().get(0) instanceof UnresolvedStar star)
        || star.pattern().isDefined()) {
      return call.arguments();
    }
    if (!star.qualifier().isEmpty()) {
      throw new SqlException(
          "INVALID_USAGE_OF_STAR_WITH_TABLE_IDENTIFIER_IN_COUNT",
          "write count(*), or list the columns to count");
    }
    return call.isDistinct() || !star.except().isEmpty() ? call.arguments() : ONE;
  }

  private Expression grouping(String name, UnresolvedFunction call) {
    CallArguments arguments =
        resolver.names().preferringInput(() -> new CallArguments(call.arguments(), resolver));
    if (arguments.hasFailed()) {
      return Faults.failedExpression();
    }
    if (resolver.clause() == Clause.WHERE || call.window().isDefined()) {
      throw new SqlException(
          "UNSUPPORTED_GROUPING_EXPRESSION", name + " needs GROUPING SETS, ROLLUP or CUBE");
    }
    requireNoClauses(call);
    resolver.clause().requireAggregatesAllowed();
    Array<Expression> keys = arguments.positional().map(resolver.selectNames()::inlineAliases);
    if (name.equals("grouping_id")) {
      return GroupingCall.id(keys);
    }
    if (keys.size() != 1) {
      throw new SqlException("WRONG_NUM_ARGS", "grouping takes 1 argument, not " + keys.size());
    }
    return GroupingCall.ofKey(keys.get(0));
  }
}
