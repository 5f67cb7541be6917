package dev.fixpoint.interop.substrait.function;

import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.interop.substrait.message.Declared;
import dev.fixpoint.interop.substrait.message.Document;
import dev.fixpoint.interop.substrait.message.Extension;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.math.BigDecimal;

/** The operators that translations are put together from. Operands must have one type. */
public final class RexOperators {
  private final Document document;

  public RexOperators(Document document) {
    this.document = document;
  }

  public Value call(Declared function, DataType type, Value... arguments) {
    return document.call(function, type, arguments);
  }

  /** A small whole number as a constant of any numeric type. */
  public static Value number(int value, DataType type) {
    Object constant =
        switch (type.kind()) {
          case TINYINT -> Byte.valueOf((byte) value);
          case SMALLINT -> Short.valueOf((short) value);
          case BIGINT -> Long.valueOf(value);
          case FLOAT -> Float.valueOf((float) value);
          case DOUBLE -> Double.valueOf(value);
          case DECIMAL -> BigDecimal.valueOf(value);
          default -> Integer.valueOf(value);
        };
    return Value.literal(constant, type);
  }

  static Value text(String value) {
    return Value.literal(value, STRING);
  }

  /**
   * One of {@code equal}, {@code not_equal}, {@code lt}, {@code lte}, {@code gt} and {@code gte}.
   */
  Value compare(String name, Value left, Value right) {
    return call(Extension.COMPARISON.function(name + ":any_any"), BOOLEAN, left, right);
  }

  Value compare(String name, Value left, int right) {
    return compare(name, left, number(right, left.type()));
  }

  /** One of {@code is_null}, {@code is_not_null} and the like, which are never NULL themselves. */
  Value test(String signature, Value... operands) {
    return call(Extension.COMPARISON.function(signature).neverNull(), BOOLEAN, operands);
  }

  public Value isNull(Value value) {
    return test("is_null:any", value);
  }

  public Value isTrue(Value condition) {
    return test("is_true:bool", condition);
  }

  Value not(Value condition) {
    return call(Extension.BOOLEAN.function("not"), BOOLEAN, condition);
  }

  public Value and(Array<Value> conditions) {
    return conditions.size() == 1
        ? conditions.head()
        : document.call(Extension.BOOLEAN.function("and:bool"), BOOLEAN, conditions);
  }

  public Value or(Array<Value> conditions) {
    return document.call(Extension.BOOLEAN.function("or:bool"), BOOLEAN, conditions);
  }

  public Value coalesce(Array<Value> values) {
    return values.size() == 1
        ? values.head()
        : document.call(
            Extension.COMPARISON.function("coalesce:any"), values.head().type(), values);
  }

  /** The result, or NULL if one of the operands is. */
  Value unlessNull(Array<Value> operands, Value result) {
    Array<Value> tests =
        operands.filter(Value::nullable).map(operand -> test("is_not_null:any", operand));
    return tests.isEmpty() ? result : and(tests).thenOrNull(result);
  }

  /** One of two values as a condition is true or false, and NULL if it is NULL. */
  Value ofTruth(Value condition, Value ifTrue, Value ifFalse) {
    return condition.nullable()
        ? Value.choice(
            Array.of(condition, not(condition)),
            Array.of(ifTrue, ifFalse),
            Value.literal(null, ifTrue.type()))
        : condition.thenElse(ifTrue, ifFalse);
  }

  /** {@code add}, {@code subtract} or {@code multiply} on numbers other than decimals. */
  public Value arithmetic(String name, Value left, Value right) {
    Declared function = Extension.ARITHMETIC.function(name);
    return call(
        left.type().isIntegral()
            ? function.failingOnOverflow()
            : function.with("rounding", "TIE_TO_EVEN"),
        left.type(),
        left,
        right);
  }

  Value plus(Value left, int right) {
    return arithmetic("add", left, number(right, left.type()));
  }

  /** The quotient of two whole numbers, rounded towards zero. */
  Value quotient(Value left, Value right) {
    Declared divide = Extension.ARITHMETIC.function("divide").failingOnOverflow();
    return call(divide.with("on_division_by_zero", "ERROR"), left.type(), left, right);
  }

  Value atLeast(int lowest, Value value) {
    return compare("lt", value, lowest).thenElse(number(lowest, value.type()), value);
  }
}
