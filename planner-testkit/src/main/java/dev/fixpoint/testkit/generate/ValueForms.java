package dev.fixpoint.testkit.generate;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.Extractions;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.function.Predicate;

/** The forms of expression that give many types: conditionals, casts, extraction, arithmetic. */
final class ValueForms {
  private ValueForms() {}

  static Array<ExpressionForm> all() {
    Predicate<DataType> any = type -> true;
    return Array.of(
        new ExpressionForm(any, 10, ValueForms::conditional),
        new ExpressionForm(
            any,
            7,
            (terms, type) ->
                Expressions.coalesce(
                    Array.fill(terms.oneOf(1, 1, 2), () -> terms.of(type))
                        .append(terms.partnerOf(terms.leaf(type))))),
        new ExpressionForm(
            any.and(DataType::isOrderable),
            4,
            (terms, type) ->
                binary(terms.oneOf("nullif", "nvl", "greatest", "least"), terms, type)),
        new ExpressionForm(any, 7, ValueForms::cast),
        new ExpressionForm(
            any,
            12,
            (terms, type) ->
                terms.vocabulary().calls().call(terms, type).getOrElse(() -> terms.leaf(type))),
        new ExpressionForm(any, 3, ValueForms::extraction),
        new ExpressionForm(any, 2, ValueForms::subquery),
        arithmetic("+", 12),
        arithmetic("-", 8),
        arithmetic("*", 10),
        arithmetic("/", 8),
        arithmetic("%", 4),
        new ExpressionForm(DataType::isIntegral, 2, (terms, type) -> binary("div", terms, type)),
        new ExpressionForm(
            DataType::isNumeric, 4, (terms, type) -> Builtins.call("negative", terms.of(type))),
        new ExpressionForm(
            DataType::isNumeric, 3, (terms, type) -> Builtins.call("abs", terms.of(type))),
        new ExpressionForm(DataType::isNumeric, 4, ValueForms::guardedDivision),
        new ExpressionForm(
            DataType::isNumeric,
            2,
            (terms, type) -> Builtins.call("*", chance(terms), Literal.of(4))),
        ExpressionForm.of(DataTypes.DOUBLE, 4, ValueForms::chance));
  }

  /** Whether queries commonly cast so, and the cast does not fail for nearly every value. */
  static boolean isUsualCast(DataType from, DataType to) {
    return (from.isNumeric() && to.isNumeric())
        || (isMoment(from) && isMoment(to))
        || (from.is(TypeKind.BOOLEAN) && to.isIntegral())
        || (to.is(TypeKind.STRING) && (from.isNumeric() || isMoment(from)));
  }

  /** A number between 0 and 1; a random one wherever that is allowed. */
  static Expression chance(ExpressionDraw terms) {
    return terms.allowsChance() ? Builtins.call("rand") : Literal.of(0.25);
  }

  /** An operation on two calls that look alike, but have different values. */
  static Expression twoChances(ExpressionDraw terms) {
    return Builtins.call(
        terms.oneOf("=", "<=>", "<", "<=", ">", ">=", "-", "+", "greatest", "nullif"),
        chance(terms),
        chance(terms));
  }

  static Expression isNotZero(Expression number) {
    return Expressions.not(Builtins.call("=", number, Casts.cast(Literal.of(0), number.type())));
  }

  private static boolean isMoment(DataType type) {
    return type.is(TypeKind.DATE) || type.is(TypeKind.TIMESTAMP) || type.is(TypeKind.TIMESTAMP_NTZ);
  }

  private static ExpressionForm arithmetic(String operator, int weight) {
    return new ExpressionForm(
        DataType::isNumeric, weight, (terms, type) -> binary(operator, terms, type));
  }

  private static Expression binary(String function, ExpressionDraw terms, DataType type) {
    Expression first = terms.ofKind(type);
    Expression second = terms.partnerOf(first);
    return terms.percent(80)
        ? Builtins.call(function, first, second)
        : Builtins.call(function, second, first);
  }

  private static Expression conditional(ExpressionDraw terms, DataType type) {
    Expression first = terms.percent(40) ? terms.literal(type) : terms.of(type);
    Array<Expression> branches = Array.of(terms.predicate(), first);
    if (terms.percent(30)) {
      branches = branches.append(terms.predicate()).append(terms.partnerOf(first));
    }
    return new Case(
        branches.append(terms.percent(20) ? Literal.nullOf(type) : terms.partnerOf(first)));
  }

  private static Expression guardedDivision(ExpressionDraw terms, DataType type) {
    Expression divisor = terms.leaf(type);
    Expression quotient =
        Casts.implicit(Builtins.call(terms.oneOf("/", "%"), terms.of(type), divisor), type);
    return Case.of(isNotZero(divisor), quotient, terms.literal(type));
  }

  static Expression cast(ExpressionDraw terms, DataType type) {
    DataType from = terms.anyType();
    if (!Casts.canCast(from, type)) {
      return terms.leaf(type);
    }
    Expression value = terms.ofKind(from);
    return terms.percent(isUsualCast(from, type) ? 15 : 60)
        ? Casts.tryCast(value, type)
        : Casts.cast(value, type);
  }

  /** A part of a struct, array or map that is built on the spot. */
  private static Expression extraction(ExpressionDraw terms, DataType type) {
    Array<Expression> parts = Array.of(terms.of(type), terms.of(type));
    return switch (terms.below(3)) {
      case 0 -> Expressions.field(Expressions.struct(Array.of("x", "y"), parts), terms.below(2));
      case 1 ->
          Extractions.extract(
              Expressions.array(type, parts),
              Literal.of(terms.oneOf(0, 0, 1, 1, 2)),
              Coercion.ANSI);
      default ->
          Extractions.extract(
              Builtins.call(
                  "map",
                  Literal.of(1),
                  parts.get(0),
                  terms.percent(70) ? Literal.of(2) : terms.leaf(DataTypes.INT),
                  parts.get(1)),
              terms.percent(70) ? Literal.of(terms.below(3)) : terms.leaf(DataTypes.INT),
              Coercion.ANSI);
    };
  }

  private static Expression subquery(ExpressionDraw terms, DataType type) {
    if (!terms.allowsSubquery()) {
      return terms.leaf(type);
    }
    Expression value = Subqueries.value(terms);
    return value.type().equals(type) || isUsualCast(value.type(), type) ? value : terms.leaf(type);
  }
}
