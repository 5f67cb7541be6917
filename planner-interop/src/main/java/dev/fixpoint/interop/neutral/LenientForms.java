package dev.fixpoint.interop.neutral;

import static dev.fixpoint.builtin.Builtins.call;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.DOUBLE;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The casts and calls of ANSI mode off, in terms of the checked ones and the {@code try_}
 * functions. Each method gives null where there is no such form.
 */
final class LenientForms {
  /** Ten more digits, which a sum has, are exhausted only by ten billion rows. */
  private static final int MOST_DIGITS_SAFELY_SUMMED = DecimalType.MAX_PRECISION - 10;

  private static final DecimalType ANY_BIGINT = new DecimalType(19, 0);
  private static final String BLANKS = "[\\x00-\\x20\\x7f]*";

  private LenientForms() {}

  static @Nullable Expression of(Expression lenient) {
    if (lenient instanceof Cast cast) {
      return cast(cast.child(), cast.type());
    }
    if (lenient instanceof AggregateCall aggregate) {
      return aggregate(aggregate);
    }
    return lenient instanceof Call call ? scalar(call) : null;
  }

  private static @Nullable Expression scalar(Call call) {
    String name = call.id().name();
    Expression[] all = call.arguments().toJavaArray(Expression[]::new);
    if (!call.type().isNumeric() && List.of("+", "-").contains(name)) {
      return all[1].type().isIntegral() ? call(name, all) : null;
    }
    return switch (name) {
      case "+" -> arithmetic(call, "try_add");
      case "-" -> arithmetic(call, "try_subtract");
      case "*" -> call.type().isNumeric() ? arithmetic(call, "try_multiply") : null;
      case "/" -> call.type().is(TypeKind.DOUBLE) ? byNonZero(call) : call("try_divide", all);
      case "%", "pmod" -> byNonZero(call);
      case "div" -> quotient(call);
      case "negative", "abs" ->
          call.type().isIntegral() ? wrapped(call(name, widened(all[0])), call.type()) : null;
      case "floor", "ceil", "ceiling" -> saturated(all[0], call(name, all), BIGINT);
      case "round", "bround" ->
          all[1] instanceof Literal scale && scale.value() instanceof Integer digits && digits >= 0
              ? call(name, all)
              : null;
      case "size" -> call("coalesce", call(name, all), Literal.of(-1));
      case "element" -> all[1].type().is(TypeKind.INT) ? call("get", all) : null;
      case "element_at",
          "to_date",
          "to_timestamp",
          "make_timestamp",
          "make_timestamp_ltz",
          "make_timestamp_ntz",
          "make_interval",
          "parse_url" ->
          call("try_" + name, all);
      case "unix_timestamp", "to_unix_timestamp" -> call(name, call("try_to_timestamp", all));
      // These wrap only millions of years from now, where no engine has dates.
      case "date_add", "date_sub", "datediff" -> call(name, all);
      case "store" ->
          String.valueOf(all[1].constantValue()).contains("char(")
              ? null
              : cast(all[0], call.type());
      default -> null;
    };
  }

  private static Expression arithmetic(Call call, String tryName) {
    return call.type().isIntegral()
        ? wrapped(
            call(call.id().name(), widened(call.argument(0)), widened(call.argument(1))),
            call.type())
        : call(tryName, call.argument(0), call.argument(1));
  }

  private static Expression byNonZero(Call call) {
    Expression divisor = call.argument(1);
    boolean isNeverZero =
        divisor instanceof Literal constant
            && constant.value() instanceof Number number
            && number.doubleValue() != 0;
    return call(
        call.id().name(),
        call.argument(0),
        isNeverZero ? divisor : call("nullif", divisor, number(0, divisor.type())));
  }

  /** Only the least bigint, divided by -1, overflows. */
  private static @Nullable Expression quotient(Call call) {
    if (!call.argument(0).type().isIntegral() || !call.isDeterministic()) {
      return null;
    }
    return Case.of(
        Expressions.equal(call.argument(1), number(-1, call.argument(1).type())),
        wrapped(call("negative", widened(call.argument(0))), BIGINT),
        byNonZero(call));
  }

  /** The sum of small integers or of short decimals cannot overflow. */
  private static @Nullable Expression aggregate(AggregateCall call) {
    Expression value = call.arguments().head();
    String name = call.id().name();
    if (value.type() instanceof DecimalType decimal) {
      boolean fits = decimal.precision() <= MOST_DIGITS_SAFELY_SUMMED;
      return like(call, fits ? name : "try_" + name, value);
    }
    return value.type().is(TypeKind.BIGINT) ? null : like(call, name, value);
  }

  static Expression exactSum(AggregateCall sum) {
    return like(sum, "sum", widened(sum.arguments().head()));
  }

  private static Expression like(AggregateCall original, String name, Expression value) {
    return ((AggregateCall) call(name, value))
        .withDistinct(original.isDistinct())
        .withFilter(original.filter());
  }

  private static @Nullable Expression cast(Expression value, DataType to) {
    DataType from = value.type();
    if (from.depth() > 0 || !Casts.canCast(from, to) || to.is(TypeKind.STRING)) {
      return null;
    }
    if (!to.isIntegral() || from.is(TypeKind.TIMESTAMP) || from.is(TypeKind.TIME)) {
      return from.isNumeric() && to.is(TypeKind.TIMESTAMP) ? null : Casts.tryCast(value, to);
    }
    if (from.is(TypeKind.STRING)) {
      return wholePart(value, to);
    }
    if (from.isFloatingPoint()) {
      DataType limit = to.is(TypeKind.BIGINT) ? BIGINT : DataTypes.INT;
      Expression whole = saturated(value, Casts.cast(value, limit), limit);
      return whole == null || limit.equals(to) ? whole : wrapped(widened(whole), to);
    }
    boolean fitsBigint =
        !(from instanceof DecimalType decimal)
            || decimal.precision() - decimal.scale() < ANY_BIGINT.precision();
    if (!fitsBigint) {
      return value.isDeterministic()
          ? wrapped(call("-", value, call("%", value, Literal.of(1))), to)
          : null;
    }
    Expression whole = Casts.implicit(value, BIGINT);
    return to.is(TypeKind.BIGINT) ? whole : wrapped(whole, to);
  }

  /** '1.9' is 1, and '.9' is 0. */
  private static @Nullable Expression wholePart(Expression text, DataType to) {
    if (!text.isDeterministic()) {
      return null;
    }
    String fraction = "\\.[0-9]*" + BLANKS + "\\z";
    return Case.of(
        call("rlike", text, Literal.of("^" + BLANKS + "[+-]?[0-9]+" + fraction)),
        Casts.tryCast(call("split_part", text, Literal.of("."), Literal.of(1)), to),
        Case.of(
            call("rlike", text, Literal.of("^" + BLANKS + "[+-]?" + fraction)),
            number(0, to),
            Casts.tryCast(text, to)));
  }

  /** A checked conversion of a float to an integer, made to stop at the ends of its type. */
  private static @Nullable Expression saturated(Expression value, Expression checked, DataType to) {
    if (!value.isDeterministic()) {
      return null;
    }
    Expression real = Casts.implicit(value, DOUBLE);
    long most = halfRange(to).subtract(BigDecimal.ONE).longValueExact();
    long least = -most - 1;
    return Case.of(
        call("isnan", real),
        number(0, to),
        Case.of(
            call(">=", real, Literal.of((double) most)),
            number(most, to),
            Case.of(call("<=", real, Literal.of((double) least)), number(least, to), checked)));
  }

  /** An integer in a type that holds any sum or product of two like it. */
  private static Expression widened(Expression integer) {
    return Casts.implicit(integer, integer.type().is(TypeKind.BIGINT) ? ANY_BIGINT : BIGINT);
  }

  /** The integer of a type that has the same low bits as a whole number. */
  static Expression wrapped(Expression whole, DataType to) {
    BigDecimal half = halfRange(to);
    Expression range = exactly(half.add(half), whole.type());
    Expression shift = exactly(half, whole.type());
    // The first remainder keeps the sum from overflowing, and three halves make it positive.
    Expression positive =
        call(
            "+",
            call("%", whole, range),
            exactly(half.multiply(BigDecimal.valueOf(3)), whole.type()));
    return Casts.cast(call("-", call("%", positive, range), shift), to);
  }

  private static BigDecimal halfRange(DataType integer) {
    int bits =
        switch (integer.kind()) {
          case TINYINT -> Byte.SIZE;
          case SMALLINT -> Short.SIZE;
          case INT -> Integer.SIZE;
          default -> Long.SIZE;
        };
    return BigDecimal.valueOf(2).pow(bits - 1);
  }

  private static Literal exactly(BigDecimal value, DataType beside) {
    return beside.isIntegral() ? Literal.of(value.longValueExact()) : Literal.of(value);
  }

  private static Literal number(long value, DataType type) {
    return new Literal(Casts.tryCast(Literal.of(value), type).constantValue(), type);
  }
}
