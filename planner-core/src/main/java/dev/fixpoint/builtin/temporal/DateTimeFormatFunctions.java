package dev.fixpoint.builtin.temporal;

import static dev.fixpoint.cast.TypeFamily.ANY_TIME;
import static dev.fixpoint.cast.TypeFamily.NUMERIC;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.cast.TypeFamily.oneOf;
import static dev.fixpoint.expr.NullBehavior.IFF_NULL_ARGUMENT;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.STRING;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TIMESTAMP_NTZ;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.PatternEvaluator;
import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction.Binder;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.TypePattern;
import dev.fixpoint.value.datetime.DateTimePattern;
import dev.fixpoint.value.datetime.LegacyPattern;
import dev.fixpoint.value.datetime.Micros;
import dev.fixpoint.value.datetime.TimestampPattern;
import dev.fixpoint.value.datetime.Timestamps;
import dev.fixpoint.value.datetime.WaryPattern;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;

/** Conversions between strings and dates or timestamps, by a datetime pattern or as a cast. */
public final class DateTimeFormatFunctions {
  private static final String CANNOT_PARSE = "CANNOT_PARSE_TIMESTAMP";
  private static final Literal DEFAULT_PATTERN = Literal.of("yyyy-MM-dd HH:mm:ss");

  /** Any other type becomes a string. */
  private static final TypeFamily SOURCE = oneOf(STRING, DATE, TIMESTAMP, TIMESTAMP_NTZ);

  private DateTimeFormatFunctions() {}

  public static Array<SqlFunction> functions() {
    TypeFamily sourceOrNumber = oneOf(SOURCE, NUMERIC);
    TypeFamily uncastSource =
        TypeFamily.of("string, date or timestamp", SOURCE).casting(STRING, TypeKind.NULL);
    Signature unixSource = takes(uncastSource).optional(exactly(STRING), DEFAULT_PATTERN);
    return Array.of(
        dateFormat(),
        named("from_unixtime")
            .overload(
                takes(BIGINT).optional(STRING, DEFAULT_PATTERN),
                formatting(DateTimeFormatFunctions::formatSeconds)),
        parsing("to_date", SOURCE, DATE),
        parsing("to_timestamp", sourceOrNumber, TIMESTAMP),
        parsing("to_timestamp_ltz", sourceOrNumber, TIMESTAMP),
        parsing("to_timestamp_ntz", SOURCE, TIMESTAMP_NTZ),
        lenientParsing("try_to_date", SOURCE, DATE),
        lenientParsing("try_to_timestamp", sourceOrNumber, TIMESTAMP),
        named("to_unix_timestamp").overload(unixSource, unixSecondsBinder()),
        named("unix_timestamp")
            .neverNull()
            .total()
            .constantWithinQuery()
            .overload(takes(), BIGINT, values -> values.environment().queryStart().getEpochSecond())
            .overload(unixSource, unixSecondsBinder()));
  }

  public static SqlFunction dateFormat() {
    return named("date_format")
        .overload(
            takes(oneOf(TIMESTAMP, ANY_TIME), STRING), formatting(DateTimeFormatFunctions::format));
  }

  private static Binder formatting(PatternEvaluator.Body<TimestampPattern> body) {
    return call -> {
      Settings variant =
          call.type(0).is(TypeKind.TIME)
              ? Settings.DEFAULT
              : Variants.byZone(call).keeping(call.settings(), Switch.LEGACY_TIME_PARSER);
      Evaluator evaluator =
          new PatternEvaluator<>(
              variant.has(Switch.LEGACY_TIME_PARSER)
                  ? LegacyPattern::new
                  : DateTimePattern::forFormatting,
              body);
      return new Call(
          Variants.routine(call.name(), variant, IFF_NULL_ARGUMENT, evaluator),
          call.arguments(),
          STRING);
    };
  }

  /** A {@code try_} form, or any with ANSI mode off, gives NULL for a text that does not match. */
  private static Binder parser(
      DataType type, boolean isTry, PatternEvaluator.Body<TimestampPattern> body) {
    return call -> {
      Settings session = call.settings();
      Settings variant =
          type.is(TypeKind.TIMESTAMP_NTZ)
              ? Variants.withTimestampType(session.variant(!isTry, false), call)
              : session
                  .variant(!isTry, true)
                  .keeping(session, Switch.LEGACY_TIME_PARSER, Switch.WARY_TIME_PARSER);
      Evaluator evaluator = new PatternEvaluator<>(pattern -> forParsing(pattern, variant), body);
      Routine routine =
          isTry
              ? Variants.routine(
                  call.name(),
                  variant,
                  NullBehavior.PROPAGATES,
                  Declarations.nullInsteadOf(evaluator, CANNOT_PARSE))
              : Variants.routine(call.name(), variant, IFF_NULL_ARGUMENT, evaluator, CANNOT_PARSE);
      return new Call(routine, call.arguments(), type);
    };
  }

  private static TimestampPattern forParsing(String pattern, Settings variant) {
    if (variant.has(Switch.LEGACY_TIME_PARSER)) {
      return new LegacyPattern(pattern);
    }
    return variant.has(Switch.WARY_TIME_PARSER)
        ? new WaryPattern(pattern)
        : DateTimePattern.forParsing(pattern);
  }

  private static String format(TimestampPattern pattern, Arguments values) {
    return values.value(0) instanceof LocalTime time
        ? ((DateTimePattern) pattern).format(time)
        : pattern.format(TimestampFunctions.zoned(values, 0));
  }

  private static String formatSeconds(TimestampPattern pattern, Arguments values) {
    return pattern.format(
        Timestamps.sinceEpoch(BigDecimal.valueOf(values.longValue(0)), Micros.PER_SECOND)
            .atZone(values.settings().zone()));
  }

  private static SqlFunction parsing(String name, TypePattern source, DataType type) {
    return named(name)
        .overload(
            takes(source).optional(STRING), call -> conversion(call, type, Cast.Mode.EXPLICIT));
  }

  /** It still fails for an invalid pattern. */
  private static SqlFunction lenientParsing(String name, TypePattern source, DataType type) {
    return named(name)
        .overload(takes(source).optional(STRING), call -> conversion(call, type, Cast.Mode.TRY));
  }

  private static Expression conversion(CallSite call, DataType declared, Cast.Mode mode) {
    DataType type = Variants.timestampType(call, declared);
    return byPatternOr(
            parser(type, mode == Cast.Mode.TRY, DateTimeFormatFunctions::parse),
            plain -> cast(plain, type, mode))
        .bind(call);
  }

  private static Expression cast(CallSite call, DataType type, Cast.Mode mode) {
    Expression value = call.argument(0);
    boolean isLocal = type.is(TypeKind.TIMESTAMP_NTZ);
    if (isLocal && value.type().isNumeric()) {
      value = call.coerced(0, STRING);
    }
    if (call.size() == 1 || call.settings().isUtc()) {
      return Casts.of(value, type, mode, call.settings());
    }
    // Given a pattern, Spark takes a timestamp without a zone as one in UTC, and gives one so too.
    Expression instant =
        (value.type().is(TypeKind.TIMESTAMP_NTZ) ? Coercion.ANSI : call.coercion())
            .cast(value, TIMESTAMP);
    return Casts.of(instant, type, mode, isLocal ? Settings.DEFAULT : call.settings());
  }

  /** For a date or a timestamp the pattern is ignored; a number is read as its digits. */
  private static Binder byPatternOr(Binder byPattern, Binder otherwise) {
    return call ->
        call.size() > 1 && (call.type(0).is(TypeKind.STRING) || call.type(0).isNumeric())
            ? byPattern.bind(
                call.withArguments(call.arguments().update(0, call.coerced(0, STRING))))
            : otherwise.bind(call);
  }

  private static Object parse(TimestampPattern pattern, Arguments values) {
    if (values.resultType().is(TypeKind.TIMESTAMP_NTZ)) {
      return ((DateTimePattern) pattern).parseTimestampNtz(values.string(0));
    }
    ZoneId zone = values.settings().zone();
    return Timestamps.valueOf(
        pattern.parseTimestamp(values.string(0), zone).atZone(zone), values.resultType());
  }

  private static Binder unixSecondsBinder() {
    return byPatternOr(
        parser(
            BIGINT,
            false,
            (pattern, values) ->
                unixSeconds(pattern.parseTimestamp(values.string(0), values.settings().zone()))),
        DateTimeFormatFunctions::bindUnixSecondsOfTimestamp);
  }

  private static Expression bindUnixSecondsOfTimestamp(CallSite call) {
    Routine routine =
        Declarations.routine(
            call.name(), IFF_NULL_ARGUMENT, values -> unixSeconds((Instant) values.value(0)));
    // Spark takes a timestamp without a zone as one in UTC here.
    Coercion coercion = call.type(0).is(TypeKind.TIMESTAMP_NTZ) ? Coercion.ANSI : call.coercion();
    return new Call(
        routine.withCanFail(false), Array.of(coercion.cast(call.argument(0), TIMESTAMP)), BIGINT);
  }

  /** Unlike {@code unix_seconds}, this rounds towards 1970. */
  private static long unixSeconds(Instant timestamp) {
    return Micros.of(timestamp) / Micros.PER_SECOND;
  }
}
