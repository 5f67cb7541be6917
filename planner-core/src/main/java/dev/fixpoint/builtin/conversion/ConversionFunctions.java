package dev.fixpoint.builtin.conversion;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BINARY;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.FLOAT;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.SMALLINT;
import static dev.fixpoint.type.DataTypes.STRING;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TINYINT;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Memo;
import dev.fixpoint.builtin.support.Operands;
import dev.fixpoint.builtin.support.PatternEvaluator;
import dev.fixpoint.builtin.temporal.DateTimeFormatFunctions;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.number.NumberPattern;
import dev.fixpoint.value.text.BaseEncodings;
import dev.fixpoint.value.text.Charsets;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Casts written as functions, and numbers from and to formatted text. */
public final class ConversionFunctions {
  private static final String GROUPED = "#,###,###,###,###,###,##0";

  /** The most digits after the point that a DecimalFormat prints of a double. */
  private static final int MAX_FORMATTED_SCALE = 340;

  private ConversionFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
            BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, STRING, BINARY, DATE, TIMESTAMP)
        .map(type -> castTo(type.name(), type))
        .appendAll(
            List.of(
                castTo("decimal", DataTypes.decimal(10, 0)),
                castTo("time", new TimeType(6)),
                named("to_number").overload(takes(STRING, STRING), call -> toNumber(call, true)),
                named("try_to_number")
                    .overload(takes(STRING, STRING), call -> toNumber(call, false)),
                toChar(),
                named("format_number")
                    .propagatesNull()
                    .overload(
                        TypeFamily.of("numeric", DataType::isNumeric)
                            .casting(DOUBLE, TypeKind.NULL),
                        TypeFamily.oneOf(TypeFamily.exactly(INT), TypeFamily.exactly(STRING)),
                        STRING,
                        ConversionFunctions::formatNumber)));
  }

  private static SqlFunction castTo(String name, DataType type) {
    return named(name)
        .overload(takes(ANY), call -> call.coercion().explicitCast(call.argument(0), type));
  }

  private static Expression toNumber(CallSite call, boolean failOnMismatch) {
    if (!(call.constant(1) instanceof String format)) {
      return Literal.nullOf(DataTypes.decimal(10, 0));
    }
    Memo<String, NumberPattern> patterns = new Memo<>(NumberPattern::compile);
    Evaluator evaluator =
        values -> {
          BigDecimal number = patterns.get(values.string(1)).parse(values.string(0));
          if (number == null && failOnMismatch) {
            throw new SqlException(
                "INVALID_FORMAT",
                "'" + values.string(0) + "' does not match the format '" + values.string(1) + "'");
          }
          return number;
        };
    Routine routine =
        Declarations.routine(
            call.name(),
            failOnMismatch ? NullBehavior.IFF_NULL_ARGUMENT : NullBehavior.PROPAGATES,
            evaluator);
    return new Call(
        routine.withCanFail(failOnMismatch), call.arguments(), patterns.get(format).type());
  }

  private static SqlFunction toChar() {
    TypeFamily temporal =
        TypeFamily.ofKinds(
            "datetime", TypeKind.DATE, TypeKind.TIME, TypeKind.TIMESTAMP, TypeKind.TIMESTAMP_NTZ);
    return named("to_char", "to_varchar")
        .overload(takes(Operands.AS_DECIMAL, STRING), ConversionFunctions::numberToChar)
        .overload(
            takes(temporal, STRING),
            call ->
                DateTimeFormatFunctions.dateFormat()
                    .bind(CallSite.of("date_format", call.arguments(), call.context())))
        .overload(takes(TypeFamily.exactly(BINARY), STRING), ConversionFunctions::binaryToChar);
  }

  private static Expression numberToChar(CallSite call) {
    if (!(call.constant(1) instanceof String format)) {
      return Literal.nullOf(STRING);
    }
    NumberPattern.compile(format); // Refuses a malformed one.
    Routine routine =
        Declarations.routine(
            "to_char",
            NullBehavior.IFF_NULL_ARGUMENT,
            new PatternEvaluator<>(
                NumberPattern::compile, (pattern, values) -> pattern.format(values.decimal(0))));
    return new Call(routine.withCanFail(false), call.arguments(), STRING);
  }

  private static Expression binaryToChar(CallSite call) {
    if (!call.argument(1).isFoldable()) {
      throw new SqlException(
          "NON_FOLDABLE_ARGUMENT", "the format of `" + call.name() + "` must be a constant");
    }
    binaryWriter(String.valueOf(call.constant(1))); // Refuses an unknown format.
    Evaluator evaluator = values -> binaryWriter(values.string(1)).apply(values.bytes(0));
    return new Call(
        Declarations.routine("to_char", NullBehavior.IFF_NULL_ARGUMENT, evaluator),
        call.arguments(),
        STRING);
  }

  private static Function<byte[], String> binaryWriter(String written) {
    String format = written.trim().toLowerCase(Locale.ROOT);
    return switch (format) {
      case "hex" -> BaseEncodings::toHex;
      case "base64" -> BaseEncodings::toBase64;
      case "utf-8" -> bytes -> Charsets.decode(bytes, format);
      default ->
          throw new SqlException(
              "INVALID_PARAMETER_VALUE",
              "a binary is written as 'hex', 'base64' or 'utf-8', not as '" + format + "'");
    };
  }

  private static @Nullable String formatNumber(Number number, Object format) {
    String pattern;
    if (format instanceof Integer scale) {
      if (scale < 0) {
        return null;
      }
      pattern =
          scale == 0 ? GROUPED : GROUPED + "." + "0".repeat(Math.min(scale, MAX_FORMATTED_SCALE));
    } else {
      pattern = format.equals("") ? GROUPED : (String) format;
    }
    try {
      return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.US)).format(number);
    } catch (IllegalArgumentException malformed) {
      throw new SqlException(
          "INVALID_FORMAT", "'" + pattern + "' is not a number format", malformed);
    }
  }
}
