package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analysis.TypedSpan;
import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.context.Notes;
import dev.fixpoint.analyzer.naming.ResolvedParts;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.UnknownType;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedCase;
import dev.fixpoint.unresolved.UnresolvedCast;
import dev.fixpoint.unresolved.UnresolvedDefault;
import dev.fixpoint.unresolved.UnresolvedExtractValue;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedLambda;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedOrdinal;
import dev.fixpoint.unresolved.UnresolvedParameter;
import dev.fixpoint.unresolved.UnresolvedStar;
import dev.fixpoint.unresolved.UnresolvedSubquery;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the expressions of one clause, bottom-up and in one pass. A fault is reported, and its
 * node gets the error type, which silences what depends on it.
 */
public final class ExpressionResolver {
  /** Binding may use an operand twice, so nesting can double an expression at each level. */
  private static final int MOST_NODES = 10_000_000;

  private static final int NODES_BETWEEN_DEADLINE_CHECKS = 1024;

  private final AnalysisState state;
  private final QueryScope scope;
  private final Clause clause;
  private final SelectNames selectNames;
  private final NameResolver names;
  private final CallResolver calls;
  private int resolvedNodes;
  private @Nullable ResolvedParts parts;

  public ExpressionResolver(AnalysisState state, QueryScope scope, Clause clause) {
    this(state, scope, clause, SelectNames.NONE);
  }

  public ExpressionResolver(
      AnalysisState state, QueryScope scope, Clause clause, SelectNames selectNames) {
    this.state = state;
    this.scope = scope;
    this.clause = clause;
    this.selectNames = selectNames;
    this.names = new NameResolver(state, scope, clause, selectNames);
    this.calls = new CallResolver(this);
  }

  /** Resolves an expression at the top of the clause. */
  public Expression resolve(Expression written) {
    Expression resolved = resolveOrGenerator(written);
    return resolved instanceof GeneratorCall ? misplacedGenerator(written) : resolved;
  }

  /** Resolves an expression at the top of the clause that may be a generator. */
  public Expression resolveOrGenerator(Expression written) {
    if (scope.view() == null) {
      state.notes().clauses().add(new Notes.Clause(Written.spanOf(written), scope));
    }
    return node(written);
  }

  /** Like {@link #resolveOrGenerator}, and notes all that a made-up name depends on. */
  public Expression resolveForNaming(Expression written, ResolvedParts noted) {
    parts = noted;
    try {
      return resolveOrGenerator(written);
    } finally {
      parts = null;
    }
  }

  /** Resolves a condition, and reports one that is not boolean under the given class. */
  public Expression resolveCondition(Expression written, String errorClass) {
    Expression condition = asCondition(resolve(written));
    if (condition.type().is(TypeKind.BOOLEAN) || Faults.hasFailed(condition)) {
      return condition;
    }
    return fail(
        errorClass,
        "the condition of " + clause + " must be boolean, not " + condition.type(),
        written);
  }

  /**
   * A parameter that stands as a condition, and has no value yet, is boolean; so is an unknown
   * value.
   */
  public static Expression asCondition(Expression resolved) {
    return resolved instanceof Parameter || resolved.type() instanceof UnknownType
        ? Casts.implicit(resolved, DataTypes.BOOLEAN)
        : resolved;
  }

  /** Checks that a resolved key can be sorted by. */
  public SortOrder sortOrder(SortOrder written, Expression key) {
    if (!key.type().isOrderable()) {
      return written.withKey(
          fail("DATATYPE_MISMATCH", "values of type " + key.type() + " have no order", written));
    }
    return written.withKey(key);
  }

  /** The columns or fields that a star stands for; none after a fault. */
  public Array<StarExpansion.Item> expand(UnresolvedStar star) {
    try {
      Array<StarExpansion.Item> items = new StarExpansion(state, scope, names).expand(star);
      state.expansion().spend(items.size());
      if (parts != null) {
        parts.addSpelling(
            star, items.map(item -> state.expansion().spendOnName(item.spelling())).mkString(", "));
      }
      return items;
    } catch (SqlException e) {
      state.faults().report(e, star.span(), scope);
      return Array.of(new StarExpansion.Item("*", Faults.failedExpression(), null));
    }
  }

  /** The input column that the name resolved last stood for, if it was one without fields. */
  public @Nullable Entry lastEntry() {
    return names.lastEntry();
  }

  /** Reports a name that means no column, with those in scope that it may have meant. */
  public void reportUnknown(UnresolvedAttribute name) {
    state.faults().report(NameResolver.unknownColumn(name, state, scope), name.span(), scope);
  }

  /** Reports a fault at an expression, and returns its stand-in. */
  public Expression fail(String errorClass, String message, Expression written) {
    state.faults().report(errorClass, message, Written.spanOf(written), scope);
    return Faults.failedExpression();
  }

  AnalysisState state() {
    return state;
  }

  QueryScope scope() {
    return scope;
  }

  Clause clause() {
    return clause;
  }

  SelectNames selectNames() {
    return selectNames;
  }

  NameResolver names() {
    return names;
  }

  /** Null unless the expression at hand will give a column its name. */
  @Nullable ResolvedParts partsForNaming() {
    return parts;
  }

  /** Resolves a part of a larger expression. */
  Expression operand(Expression written) {
    Expression resolved = node(written);
    return resolved instanceof GeneratorCall ? misplacedGenerator(written) : resolved;
  }

  private Expression node(Expression written) {
    if (written.isResolved()) {
      return written;
    }
    if (++resolvedNodes % NODES_BETWEEN_DEADLINE_CHECKS == 0) {
      state.context().deadline().check();
    }
    Span span = Written.spanOf(written);
    Expression resolved;
    try {
      boolean isKey = clause == Clause.HAVING && selectNames.isWrittenAsGroupingKey(written);
      resolved = isKey ? names.preferringInput(() -> dispatch(written)) : dispatch(written);
      requireModestSize(resolved);
    } catch (SqlException e) {
      state.faults().report(e, span, scope);
      resolved = Faults.failedExpression();
    }
    state.notes().expressions().add(new TypedSpan(span, resolved));
    if (parts != null) {
      parts.addValue(written, resolved);
    }
    return resolved;
  }

  /** Fails if an expression has grown beyond what can be walked in good time. */
  public static void requireModestSize(Expression expression) {
    if (expression.size() > MOST_NODES) {
      throw SqlException.limitExceeded(
          "an expression expands to more than " + MOST_NODES + " nodes");
    }
  }

  private Expression dispatch(Expression written) {
    if (written instanceof UnresolvedAttribute name) {
      return reference(name);
    } else if (written instanceof UnresolvedFunction call) {
      return calls.resolve(call);
    } else if (written instanceof UnresolvedLiteral constant) {
      return constant.under(state.coercion().settings());
    } else if (written instanceof UnresolvedCast cast) {
      return cast(cast);
    } else if (written instanceof UnresolvedCase choice) {
      return CaseResolver.resolve(choice, this);
    } else if (written instanceof UnresolvedSubquery subquery) {
      return SubqueryResolver.resolve(subquery, this);
    } else if (written instanceof UnresolvedExtractValue access) {
      return extract(access);
    } else if (written instanceof UnresolvedParameter parameter) {
      return parameter(parameter);
    } else if (written instanceof UnresolvedAlias alias) {
      return operand(alias.child());
    } else if (written instanceof UnresolvedOrdinal ordinal) {
      return Literal.of(ordinal.position());
    } else if (written instanceof UnresolvedDefault keyword) {
      Expression column = names.find(keyword.name());
      return column == null ? keyword.value() : column;
    } else if (written instanceof Written) {
      throw misplaced(written);
    }
    return written.mapChildren(this::operand);
  }

  private Expression reference(UnresolvedAttribute name) {
    Expression value = names.resolve(name);
    String spelling = names.lastSpelling();
    if (parts != null && spelling != null) {
      parts.addSpelling(name, spelling);
    }
    return value;
  }

  private Expression cast(UnresolvedCast cast) {
    Expression value = operand(cast.child());
    if (Faults.hasFailed(value)) {
      return value;
    }
    return Casts.of(
        value,
        cast.target(),
        cast.isTry() ? Cast.Mode.TRY : Cast.Mode.EXPLICIT,
        state.coercion().settings());
  }

  private Expression extract(UnresolvedExtractValue access) {
    Expression base = operand(access.base());
    if (clause == Clause.ORDER_BY
        && access.base() instanceof UnresolvedAttribute
        && !Faults.hasFailed(base)
        && !hasParts(base.type())) {
      // An alias that cannot be subscripted does not hide an input column that can.
      base = names.preferringInput(() -> operand(access.base()));
    }
    Expression key = operand(access.key());
    return Faults.hasFailed(base) || Faults.hasFailed(key)
        ? Faults.failedExpression()
        : UnknownValues.extract(base, key, state.coercion());
  }

  private static boolean hasParts(DataType type) {
    return type.is(TypeKind.STRUCT) || type.is(TypeKind.ARRAY) || type.is(TypeKind.MAP);
  }

  private Expression parameter(UnresolvedParameter marker) {
    Option<Literal> value =
        scope.view() == null ? state.context().parameter(marker.name()) : Option.none();
    if (value.isEmpty() && !(state.isDescribing() && scope.view() == null)) {
      throw new SqlException("UNBOUND_SQL_PARAMETER", "the parameter " + marker + " has no value");
    }
    DataType type =
        value.isDefined()
            ? value.get().type()
            : clause == Clause.LIMIT
                ? DataTypes.INT
                : state.notes().parameterTypes().getOrDefault(marker.name(), DataTypes.NULL);
    state.notes().parameters().add(new Notes.Marker(marker.span(), marker.name(), type));
    return value.isDefined()
        ? new Literal(value.get().value(), type)
        : new Parameter(marker.name(), type);
  }

  private Expression misplacedGenerator(Expression written) {
    return fail(
        "UNSUPPORTED_GENERATOR",
        "a generator can stand only as a whole item of SELECT, or in FROM",
        written);
  }

  private static SqlException misplaced(Expression written) {
    if (written instanceof UnresolvedStar) {
      return new SqlException(
          "INVALID_USAGE_OF_STAR_OR_REGEX", "* can stand only in a select list or as an argument");
    }
    if (written instanceof UnresolvedLambda) {
      return new SqlException(
          "INVALID_LAMBDA_FUNCTION_CALL",
          "a lambda can only be an argument of a higher-order function");
    }
    return new SqlException("PARSE_SYNTAX_ERROR", written + " cannot stand here");
  }
}
