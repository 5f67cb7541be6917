package dev.fixpoint.build;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.type.DataType;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedCase;
import dev.fixpoint.unresolved.UnresolvedCast;
import dev.fixpoint.unresolved.UnresolvedExtractValue;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedLambda;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedParameter;
import dev.fixpoint.unresolved.UnresolvedStar;
import dev.fixpoint.unresolved.UnresolvedSubquery;
import dev.fixpoint.unresolved.UnresolvedWindow;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;

/**
 * The expressions that a {@link PlanBuilder} takes. They are resolved when the plan is analyzed.
 */
public final class Terms {
  private Terms() {}

  /** A column, with its qualifiers before and its fields after it. */
  public static Expression column(String... nameParts) {
    return new UnresolvedAttribute(Array.of(nameParts), Span.NONE);
  }

  /** All columns, or those with a qualifier. */
  public static Expression star(String... qualifier) {
    return new UnresolvedStar(Array.of(qualifier), Array.empty(), Span.NONE);
  }

  public static Expression literal(Literal value) {
    return new UnresolvedLiteral(value, Span.NONE);
  }

  public static Expression literal(boolean value) {
    return literal(Literal.of(value));
  }

  public static Expression literal(int value) {
    return literal(Literal.of(value));
  }

  public static Expression literal(long value) {
    return literal(Literal.of(value));
  }

  public static Expression literal(double value) {
    return literal(Literal.of(value));
  }

  public static Expression literal(String value) {
    return literal(Literal.of(value));
  }

  /** {@code :name}, which gets its value from the call's context. */
  public static Expression parameter(String name) {
    return UnresolvedParameter.named(name, Span.NONE);
  }

  /**
   * A call of a function or an operator, such as {@code +}, {@code =}, {@code and}, {@code not},
   * {@code isnull}, {@code in} or {@code like}.
   */
  public static Expression call(String name, Expression... arguments) {
    return new UnresolvedFunction(name, Array.of(arguments), Span.NONE);
  }

  /** A call of an aggregate function on distinct arguments. */
  public static Expression callDistinct(String name, Expression... arguments) {
    return call(name, true, Option.none(), arguments);
  }

  /** A call of a window or aggregate function over a window with the default frame. */
  public static Expression callOver(
      List<? extends Expression> partitionBy,
      List<SortOrder> orderBy,
      String name,
      Expression... arguments) {
    UnresolvedWindow window =
        new UnresolvedWindow(
            Array.ofAll(partitionBy), Array.ofAll(orderBy), Option.none(), Span.NONE);
    return call(name, false, Option.some(window), arguments);
  }

  public static Expression alias(Expression value, String name) {
    return new UnresolvedAlias(value, Array.of(name), Span.NONE);
  }

  public static Expression cast(Expression value, DataType type) {
    return new UnresolvedCast(value, type, false, Span.NONE);
  }

  /** An array's element, a map's value or a struct's field. */
  public static Expression extract(Expression base, Expression key) {
    return new UnresolvedExtractValue(base, key, Span.NONE);
  }

  /** {@code CASE WHEN condition THEN result ELSE otherwise END}. */
  public static Expression when(Expression condition, Expression result, Expression otherwise) {
    return new UnresolvedCase(
        Option.none(), Array.of(condition, result), Option.some(otherwise), Span.NONE);
  }

  /** The body names the parameters as it names columns. */
  public static Expression lambda(List<String> parameters, Expression body) {
    return new UnresolvedLambda(Array.ofAll(parameters), body, Span.NONE);
  }

  /** A subquery of one column that stands for a value. It may use the columns around it. */
  public static Expression scalar(PlanBuilder subquery) {
    return new UnresolvedSubquery(Subquery.Kind.SCALAR, Array.empty(), subquery.build(), Span.NONE);
  }

  public static Expression exists(PlanBuilder subquery) {
    return new UnresolvedSubquery(Subquery.Kind.EXISTS, Array.empty(), subquery.build(), Span.NONE);
  }

  public static Expression in(Expression value, PlanBuilder subquery) {
    return new UnresolvedSubquery(Subquery.Kind.IN, Array.of(value), subquery.build(), Span.NONE);
  }

  private static Expression call(
      String name, boolean distinct, Option<UnresolvedWindow> window, Expression[] arguments) {
    UnresolvedFunction.Clauses clauses =
        new UnresolvedFunction.Clauses(
            distinct,
            UnresolvedFunction.NullTreatment.UNSPECIFIED,
            Array.empty(),
            Option.none(),
            window);
    return new UnresolvedFunction(Array.of(name), Array.of(arguments), clauses, Span.NONE);
  }
}
