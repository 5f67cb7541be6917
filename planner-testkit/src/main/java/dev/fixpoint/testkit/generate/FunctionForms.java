package dev.fixpoint.testkit.generate;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;

/** Calls of the built-in functions that rules most often know something about. */
final class FunctionForms {
  private FunctionForms() {}

  static Array<ExpressionForm> all() {
    return Array.of(
        call(STRING, 6, "upper", STRING),
        call(STRING, 6, "lower", STRING),
        call(STRING, 4, "trim", STRING),
        call(STRING, 2, "reverse", STRING),
        call(STRING, 8, "concat", STRING, STRING),
        call(STRING, 2, "concat_ws", STRING, STRING, STRING),
        call(STRING, 5, "substring", STRING, INT, INT),
        call(STRING, 2, "replace", STRING, STRING, STRING),
        call(STRING, 2, "substring", STRING, INT),
        call(STRING, 2, "concat", STRING, STRING, STRING),
        call(STRING, 1, "ltrim", STRING),
        call(STRING, 1, "rtrim", STRING),
        call(STRING, 1, "left", STRING, INT),
        call(STRING, 1, "right", STRING, INT),
        call(STRING, 1, "initcap", STRING),
        call(INT, 3, "length", STRING),
        call(INT, 1, "instr", STRING, STRING),
        call(BOOLEAN, 1, "endswith", STRING, STRING),
        call(BOOLEAN, 1, "ilike", STRING, STRING),
        call(DOUBLE, 1, "exp", DOUBLE),
        call(DOUBLE, 1, "ln", DOUBLE),
        call(DOUBLE, 1, "sign", DOUBLE),
        call(DOUBLE, 1, "nanvl", DOUBLE, DOUBLE),
        call(DOUBLE, 1, "try_divide", INT, INT),
        call(INT, 1, "pmod", INT, INT),
        call(INT, 1, "|", INT, INT),
        call(INT, 1, "^", INT, INT),
        call(INT, 1, "shiftleft", INT, INT),
        call(INT, 1, "month", DATE),
        call(INT, 1, "datediff", DATE, DATE),
        call(INT, 1, "element_at", Domain.INTS, INT),
        call(DATE, 4, "date_sub", DATE, INT),
        call(DATE, 2, "last_day", DATE),
        call(Domain.INTS, 3, "concat", Domain.INTS, Domain.INTS),
        call(Domain.INTS, 2, "array_distinct", Domain.INTS),
        call(Domain.INTS, 2, "sort_array", Domain.INTS),
        new ExpressionForm(
            DataType::isNumeric,
            2,
            (terms, type) ->
                Builtins.call("round", terms.ofKind(type), Literal.of(terms.oneOf(0, 1, -1)))),
        ExpressionForm.of(
            DATE,
            3,
            terms ->
                Builtins.call(
                    "trunc", terms.of(DATE), Literal.of(terms.oneOf("year", "month", "week")))),
        ExpressionForm.of(
            BOOLEAN,
            1,
            terms ->
                Builtins.call(
                    "rlike",
                    terms.of(STRING),
                    Literal.of(terms.oneOf("a", "^a", "b$", "a.b", ".*")))),
        call(BOOLEAN, 1, "startswith", STRING, STRING),
        call(BOOLEAN, 1, "contains", STRING, STRING),
        call(BOOLEAN, 1, "isnan", DOUBLE),
        call(BOOLEAN, 2, "between", INT, INT, INT),
        call(DOUBLE, 2, "sqrt", DOUBLE),
        call(DOUBLE, 2, "power", DOUBLE, DOUBLE),
        call(DOUBLE, 2, "round", DOUBLE),
        call(BIGINT, 3, "floor", DOUBLE),
        call(BIGINT, 2, "ceil", DOUBLE),
        call(INT, 1, "try_add", INT, INT),
        call(INT, 1, "&", INT, INT),
        call(INT, 1, "year", DATE),
        call(DATE, 10, "date_add", DATE, INT),
        call(DATE, 5, "add_months", DATE, INT),
        call(DATE, 2, "current_date"),
        call(Domain.INTS, 25, "array", INT, INT),
        call(Domain.INTS, 5, "array", INT),
        call(INT, 1, "size", Domain.INTS),
        call(BOOLEAN, 1, "array_contains", Domain.INTS, INT),
        ExpressionForm.of(INT, 1, terms -> Expressions.field(terms.of(Domain.PAIR), 0)),
        ExpressionForm.of(
            Domain.PAIR,
            20,
            terms ->
                Expressions.struct(Array.of("x", "y"), Array.of(terms.of(INT), terms.of(STRING)))),
        ExpressionForm.of(Domain.INTS, 6, terms -> higherOrder(terms, "transform", "+")),
        ExpressionForm.of(BOOLEAN, 1, terms -> higherOrder(terms, "exists", "<")));
  }

  private static ExpressionForm call(
      DataType result, int weight, String name, DataType... parameters) {
    return ExpressionForm.of(
        result,
        weight,
        terms ->
            Builtins.call(
                name, arguments(terms, Array.of(parameters)).toJavaArray(Expression[]::new)));
  }

  /** The later arguments are often constants. */
  static Array<Expression> arguments(ExpressionDraw terms, Array<DataType> parameters) {
    return parameters.zipWithIndex(
        (type, i) -> i > 0 && terms.percent(55) ? terms.literal(type) : terms.of(type));
  }

  private static Expression higherOrder(ExpressionDraw terms, String function, String operator) {
    LambdaVariable element = new LambdaVariable(0, "e", INT);
    Lambda lambda =
        new Lambda(Array.of(element), Builtins.call(operator, element, terms.leaf(INT)));
    return Builtins.call(function, terms.of(Domain.INTS), lambda);
  }
}
