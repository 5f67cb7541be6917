package dev.fixpoint.expr;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.tree.support.Trees;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;

/**
 * Builds the calls that rules build. Nothing is coerced here: operands that are compared or chosen
 * among must have one type already.
 */
public final class Expressions {
  private static final Routine EQUAL = comparison("=", Operator.EQUAL);
  private static final Routine LESS = comparison("<", Operator.LESS);
  private static final Routine LESS_OR_EQUAL = comparison("<=", Operator.LESS_OR_EQUAL);
  private static final Routine GREATER = comparison(">", Operator.GREATER);
  private static final Routine GREATER_OR_EQUAL = comparison(">=", Operator.GREATER_OR_EQUAL);
  private static final Routine NULL_SAFE_EQUAL =
      total("<=>", Operator.NULL_SAFE_EQUAL, NullBehavior.NEVER_NULL).asInfix();
  private static final Routine NOT = total("not", Operator.NOT, NullBehavior.IFF_NULL_ARGUMENT);
  private static final Routine IS_NULL = total("isnull", Operator.IS_NULL, NullBehavior.NEVER_NULL);
  private static final Routine IS_NOT_NULL =
      total("isnotnull", Operator.IS_NOT_NULL, NullBehavior.NEVER_NULL);
  private static final Routine IN = total("in", Operator.IN, NullBehavior.ONLY_FROM_NULL);
  private static final Routine COALESCE =
      total("coalesce", Operator.COALESCE, NullBehavior.ONLY_FROM_NULL);
  private static final Routine MAKE_STRUCT =
      total("struct", Operator.MAKE_STRUCT, NullBehavior.NEVER_NULL);
  private static final Routine MAKE_ARRAY =
      total("array", Operator.MAKE_ARRAY, NullBehavior.NEVER_NULL);
  private static final Routine STRUCT_FIELD =
      total("field", Operator.STRUCT_FIELD, NullBehavior.PROPAGATES);

  private Expressions() {}

  /** One of the five comparisons, or null-safe equality. */
  public static Call compare(Operator operator, Expression left, Expression right) {
    Routine routine =
        switch (operator) {
          case EQUAL -> EQUAL;
          case NULL_SAFE_EQUAL -> NULL_SAFE_EQUAL;
          case LESS -> LESS;
          case LESS_OR_EQUAL -> LESS_OR_EQUAL;
          case GREATER -> GREATER;
          case GREATER_OR_EQUAL -> GREATER_OR_EQUAL;
          default -> throw new IllegalArgumentException(operator + " is not a comparison");
        };
    return new Call(routine, Trees.pair(left, right), DataTypes.BOOLEAN);
  }

  public static Call equal(Expression left, Expression right) {
    return compare(Operator.EQUAL, left, right);
  }

  public static Call nullSafeEqual(Expression left, Expression right) {
    return compare(Operator.NULL_SAFE_EQUAL, left, right);
  }

  public static Call not(Expression condition) {
    return new Call(NOT, Array.of(condition), DataTypes.BOOLEAN);
  }

  public static Call isNull(Expression value) {
    return new Call(IS_NULL, Array.of(value), DataTypes.BOOLEAN);
  }

  public static Call isNotNull(Expression value) {
    return new Call(IS_NOT_NULL, Array.of(value), DataTypes.BOOLEAN);
  }

  public static Call in(Expression value, Array<? extends Expression> list) {
    return new Call(IN, Array.<Expression>narrow(list).prepend(value), DataTypes.BOOLEAN);
  }

  public static Call coalesce(Array<Expression> values) {
    return new Call(COALESCE, values, values.get(0).type());
  }

  public static Call struct(Array<String> names, Array<Expression> values) {
    StructType type =
        new StructType(names.zipWith(values, (name, value) -> new StructField(name, value.type())));
    return new Call(MAKE_STRUCT, values, type);
  }

  public static Call array(DataType elementType, Array<Expression> elements) {
    return new Call(MAKE_ARRAY, elements, new ArrayType(elementType));
  }

  /** The field of a struct at a 0-based position. */
  public static Call field(Expression struct, int position) {
    DataType type = ((StructType) struct.type()).fields().get(position).type();
    return new Call(STRUCT_FIELD, Array.of(struct, Literal.of(position)), type)
        .withRebinder(Expressions::fieldAt);
  }

  /** The 0-based position that a call of {@link Operator#STRUCT_FIELD} reads. */
  public static int positionOf(Call fieldAccess) {
    return (Integer) requireNonNull(((Literal) fieldAccess.argument(1)).value());
  }

  /** The field that a call of {@link Operator#STRUCT_FIELD} reads. */
  public static StructField fieldOf(Call fieldAccess) {
    return ((StructType) fieldAccess.argument(0).type()).fields().get(positionOf(fieldAccess));
  }

  private static Expression fieldAt(Array<Expression> structAndPosition) {
    return field(
        structAndPosition.head(),
        (Integer) requireNonNull(structAndPosition.last().constantValue()));
  }

  private static Routine comparison(String symbol, Operator operator) {
    return total(symbol, operator, NullBehavior.IFF_NULL_ARGUMENT).asInfix();
  }

  private static Routine total(String name, Operator operator, NullBehavior nulls) {
    return Routine.of(RoutineId.builtin(name), OperatorEvaluation::evaluate)
        .withOperator(operator)
        .withNulls(nulls)
        .withCanFail(false);
  }
}
