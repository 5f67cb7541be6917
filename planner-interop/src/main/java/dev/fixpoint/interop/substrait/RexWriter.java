package dev.fixpoint.interop.substrait;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.interop.substrait.function.AggregateMappings;
import dev.fixpoint.interop.substrait.function.CastMappings;
import dev.fixpoint.interop.substrait.function.Reduction;
import dev.fixpoint.interop.substrait.function.RexOperators;
import dev.fixpoint.interop.substrait.function.Scalars;
import dev.fixpoint.interop.substrait.message.Document;
import dev.fixpoint.interop.substrait.message.Invocation;
import dev.fixpoint.interop.substrait.message.SortKey;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.interop.substrait.message.TypedRel;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import io.vavr.collection.Array;
import java.util.IdentityHashMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Writes the scalar expressions of one plan. */
final class RexWriter {
  private record Written(FieldScope scope, Value value) {}

  private final IdentityHashMap<Expression, Written> written = new IdentityHashMap<>();
  private final Document document;
  private final RexOperators terms;
  private final Routines routines;
  private final BiFunction<LogicalPlan, FieldScope, Layout> subqueries;

  RexWriter(
      Document document,
      Routines routines,
      BiFunction<LogicalPlan, FieldScope, Layout> subqueries) {
    this.document = document;
    this.terms = new RexOperators(document);
    this.routines = routines;
    this.subqueries = subqueries;
  }

  RexOperators terms() {
    return terms;
  }

  Array<Value> writeAll(Array<? extends Expression> expressions, FieldScope scope) {
    return expressions.map(expression -> write(expression, scope));
  }

  /**
   * A translation may ask for an argument several times, which must not multiply down a nest of
   * calls.
   */
  Value write(Expression expression, FieldScope scope) {
    document.spend(1);
    if (expression.children().isEmpty()) {
      return translate(expression, scope);
    }
    Written known = written.get(expression);
    if (known == null || known.scope().row() != scope.row()) {
      known = new Written(scope, translate(expression, scope));
      written.put(expression, known);
    }
    return known.value();
  }

  private Value translate(Expression expression, FieldScope scope) {
    if (expression instanceof Column column) {
      return scope.valueOf(column);
    }
    if (expression instanceof Literal literal) {
      return Value.literal(literal.value(), literal.type());
    }
    if (expression instanceof Alias alias) {
      return write(alias.expression(), scope);
    }
    if (expression instanceof Call call) {
      return call(call, scope);
    }
    if (expression instanceof Cast cast) {
      return CastMappings.translate(cast, write(cast.child(), scope), terms);
    }
    if (expression instanceof Connective connective) {
      Array<Value> operands = writeAll(connective.operands(), scope);
      return connective instanceof And ? terms.and(operands) : terms.or(operands);
    }
    if (expression instanceof Case choice) {
      Array<Integer> branches = Array.range(0, choice.branchCount());
      return Value.choice(
          writeAll(branches.map(choice::condition), scope),
          writeAll(branches.map(choice::result), scope),
          write(choice.otherwise(), scope));
    }
    if (expression instanceof Subquery subquery) {
      return subquery(subquery, scope);
    }
    throw TypeMessages.lacking(
        expression instanceof Parameter
            ? "a parameter without a value"
            : "the expression " + expression.displayName());
  }

  /** Constants order nothing, and some consumers take one for the position of a column. */
  Array<SortKey> sortKeys(Array<SortOrder> keys, FieldScope scope) {
    return keys.filter(key -> !(key.key() instanceof Literal))
        .map(key -> new SortKey(comparable(key.key(), scope), key.isAscending(), key.nullsFirst()));
  }

  private Value comparable(Expression expression, FieldScope scope) {
    if (!Scalars.isComparable(expression.type())) {
      throw TypeMessages.lacking("comparing values of the type " + expression.type());
    }
    return write(expression, scope);
  }

  /** The function of a group or of a window, over arguments that are written already. */
  Reduction reduction(AggregateCall call, Array<Value> arguments) {
    if (!call.orderBy().isEmpty() && !call.routine().has(AggregateRoutine.Property.IGNORES_ORDER)) {
      throw TypeMessages.lacking("`" + call.routine().name() + "` over ordered rows");
    }
    return routines
        .declarationOf(call.id())
        .map(
            function ->
                new Reduction(
                    new Invocation(function, arguments, call.type(), call.isDistinct()),
                    UnaryOperator.identity()))
        .getOrElse(() -> AggregateMappings.translate(call, arguments, terms));
  }

  boolean isBuiltin(RoutineId function) {
    return routines.declarationOf(function).isEmpty();
  }

  private Value call(Call call, FieldScope scope) {
    if (call.is(Operator.COALESCE) && call.children().last().isBuiltin("not_null_violation")) {
      return terms.coalesce(writeAll(call.arguments().init(), scope)).required();
    }
    if (call.isBuiltin("store")) {
      return write(CastMappings.ofStore(call), scope);
    }
    return routines
        .declarationOf(call.id())
        .map(function -> document.call(function, call.type(), writeAll(call.arguments(), scope)))
        .getOrElse(() -> Scalars.translate(call, argument -> write(argument, scope), terms));
  }

  private Value subquery(Subquery subquery, FieldScope scope) {
    TypedRel rows =
        subqueries.apply(subquery.plan(), scope).select(subquery.plan().output()).rows();
    return switch (subquery.kind()) {
      case SCALAR -> Value.scalar(rows);
      case EXISTS -> Value.exists(rows);
      case IN -> comparable(subquery.operands().single(), scope).in(rows);
    };
  }
}
