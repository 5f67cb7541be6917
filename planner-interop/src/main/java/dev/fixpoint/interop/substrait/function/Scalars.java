package dev.fixpoint.interop.substrait.function;

import static dev.fixpoint.type.DataTypes.BIGINT;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.interop.substrait.message.Extension;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Translates the calls of built-in scalar functions and operators. */
public final class Scalars {
  private static final Map<String, MappedCall.Translation> BY_NAME = new HashMap<>();

  static {
    Numbers.addTo(BY_NAME);
    Strings.addTo(BY_NAME);
    DateMappings.addTo(BY_NAME);
    BY_NAME.put("least", use -> extreme("least", use));
    BY_NAME.put("greatest", use -> extreme("greatest", use));
    BY_NAME.put("nullif", Scalars::nullIf);
    BY_NAME.put("between", Scalars::between);
    BY_NAME.put("size", Scalars::size);
  }

  private Scalars() {}

  /** It fails if the standard extensions have nothing that means the same. */
  public static Value translate(
      Call call, Function<Expression, Value> translator, RexOperators terms) {
    Value value = translate(new MappedCall(call, translator, terms));
    if (value == null) {
      throw lacking(call.routine().name(), call.arguments());
    }
    return value;
  }

  public static SqlException lacking(String function, Array<Expression> arguments) {
    return TypeMessages.lacking(
        "this use of `"
            + function
            + "` on "
            + arguments.map(Expression::type).mkString("(", ", ", ")"));
  }

  /** Substrait leaves open how values with parts compare, above all where a part is NULL. */
  public static boolean isComparable(DataType type) {
    return !type.is(TypeKind.ARRAY) && !type.is(TypeKind.STRUCT) && !type.is(TypeKind.MAP);
  }

  private static @Nullable Value translate(MappedCall use) {
    RexOperators terms = use.terms();
    return switch (use.call().operator()) {
      case EQUAL -> comparison("equal", use);
      case LESS -> comparison("lt", use);
      case LESS_OR_EQUAL -> comparison("lte", use);
      case GREATER -> comparison("gt", use);
      case GREATER_OR_EQUAL -> comparison("gte", use);
      case NULL_SAFE_EQUAL ->
          use.takesOnly(Scalars::isComparable)
              ? terms.test("is_not_distinct_from:any_any", use.argument(0), use.argument(1))
              : null;
      case IN -> use.takesOnly(Scalars::isComparable) ? in(use.arguments()) : null;
      case NOT -> terms.not(use.argument(0));
      case IS_NULL -> terms.isNull(use.argument(0));
      case IS_NOT_NULL -> terms.test("is_not_null:any", use.argument(0));
      case COALESCE -> terms.coalesce(use.arguments());
      case LIKE -> Strings.like(use, UnaryOperator.identity());
      case ADD -> Numbers.arithmetic("add", use);
      case SUBTRACT -> Numbers.arithmetic("subtract", use);
      case MULTIPLY -> Numbers.arithmetic("multiply", use);
      case DIVIDE -> Numbers.divide(use);
      case REMAINDER -> Numbers.remainder(use);
      case NEGATE -> Numbers.negate(use);
      case MAKE_STRUCT, MAKE_ARRAY ->
          use.size() == 0 ? null : Value.nested(use.type(), use.arguments());
      case STRUCT_FIELD -> use.argument(0).field(Expressions.positionOf(use.call()));
      case MAKE_MAP, ARRAY_ELEMENT, MAP_VALUE, FUNCTION -> byName(use);
    };
  }

  private static @Nullable Value byName(MappedCall use) {
    MappedCall.Translation translation = BY_NAME.get(use.call().routine().name());
    if (translation == null) {
      throw TypeMessages.lacking("the function `" + use.call().routine().name() + "`");
    }
    return translation.of(use);
  }

  private static @Nullable Value comparison(String name, MappedCall use) {
    return use.takesOnly(Scalars::isComparable)
        ? use.terms().compare(name, use.argument(0), use.argument(1))
        : null;
  }

  private static Value in(Array<Value> valueThenList) {
    return valueThenList.head().in(valueThenList.tail());
  }

  private static @Nullable Value extreme(String name, MappedCall use) {
    if (!use.takesOnly(Scalars::isComparable)) {
      return null;
    }
    // Few consumers have the variants that skip NULL, so another argument stands in for one.
    Array<Value> values = use.arguments();
    Array<Value> filled =
        values.zipWithIndex(
            (value, i) ->
                value.nullable() ? use.terms().coalesce(values.removeAt(i).prepend(value)) : value);
    return use.terms()
        .call(
            Extension.COMPARISON.function(name + ":any"),
            use.type(),
            filled.toJavaArray(Value[]::new));
  }

  /**
   * Like the next, it stays a call only where its first argument is too large to repeat in a plan.
   */
  private static Value nullIf(MappedCall use) {
    return compared("=", use, 1).thenElse(Value.literal(null, use.type()), use.argument(0));
  }

  private static Value between(MappedCall use) {
    return use.terms().and(Array.of(compared(">=", use, 1), compared("<=", use, 2)));
  }

  private static Value compared(String operator, MappedCall use, int other) {
    return use.translator()
        .apply(Builtins.call(operator, use.call().argument(0), use.call().argument(other)));
  }

  private static @Nullable Value size(MappedCall use) {
    return use.takesOnly(type -> type.is(TypeKind.ARRAY))
        ? use.terms()
            .call(Extension.LIST.function("cardinality"), BIGINT, use.argument(0))
            .as(use.type())
        : null;
  }
}
