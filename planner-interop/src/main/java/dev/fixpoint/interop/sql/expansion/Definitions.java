package dev.fixpoint.interop.sql.expansion;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Functions and casts that engines lack, each defined in Spark SQL over its arguments {@code a0},
 * {@code a1} and so on.
 */
final class Definitions {
  private static final Planner PLANNER = Planner.builder().build();
  private static final Pattern GROUPED_DIGITS = Pattern.compile("#,###|#,##0(?:\\.(0+))?");

  private static final String JSON_STRING =
      """
    CASE WHEN # RLIKE r'[\\x00-\\x08\\x0b-\\x1f]' THEN raise_error(concat('UNSUPPORTED_FEATURE: this text as JSON: ', #))
    ELSE concat('"', replace(replace(replace(replace(#, r'\\', r'\\\\'), '"', r'\\"'), '\\n', r'\\n'), '\\t', r'\\t'), '"') END""";

  private Definitions() {}

  /**
   * Null for a function that has no definition. The supplier gives null for arguments that it does
   * not cover.
   */
  static @Nullable Supplier<@Nullable Expression> of(Call call) {
    Function<Call, @Nullable String> definition =
        switch (call.id().name()) {
          case "format_string" -> FormatStrings::definition;
          case "parse_url", "try_parse_url" -> UrlParts::definition;
          case "format_number" -> Definitions::formatNumber;
          case "timestamp_seconds" -> each -> fromSeconds(each.argument(0).type());
          case "to_json" -> Definitions::toJson;
          case "encode", "decode" -> Definitions::inUtf8;
          case "bit_count" ->
              each ->
                  each.argument(0).type().is(TypeKind.BIGINT)
                      ? "length(replace(bin(a0), '0', ''))"
                      : null;
          default -> null;
        };
    return definition == null ? null : () -> bind(definition.apply(call), call);
  }

  static @Nullable Expression of(Cast cast) {
    DataType from = cast.child().type();
    DataType to = cast.type();
    String definition = null;
    if (from.is(TypeKind.DAY_TIME_INTERVAL) && to.is(TypeKind.STRING)) {
      definition = intervalText(from.name());
    } else if (from.is(TypeKind.DECIMAL) && to.is(TypeKind.TIMESTAMP)) {
      definition = fromSeconds(from);
    } else if (from.is(TypeKind.TIMESTAMP) && (to.is(TypeKind.INT) || to.is(TypeKind.DECIMAL))) {
      definition =
          "CAST("
              + (to.isIntegral() ? "CAST(a0 AS BIGINT)" : "unix_micros(a0) * 0.000001")
              + " AS "
              + to.name()
              + ")";
    }
    return cast.mode() == Cast.Mode.TRY || !cast.settings().isAnsi()
        ? null
        : bind(definition, cast);
  }

  private static @Nullable Expression bind(@Nullable String definition, Expression original) {
    if (definition == null) {
      return null;
    }
    Array<Expression> arguments = original.children();
    StructType row =
        new StructType(
            arguments.zipWithIndex((argument, i) -> new StructField("a" + i, argument.type())));
    Expression bound = PLANNER.analyzeExpression(definition, row).expression();
    return Casts.implicit(
        bound.transformUp(part -> withArguments(part, arguments)), original.type());
  }

  private static Expression withArguments(Expression part, Array<Expression> arguments) {
    if (part instanceof Column column) {
      return arguments.get(Integer.parseInt(column.name().substring(1)));
    }
    return part.is(Operator.STRUCT_FIELD) && part.children().head().is(Operator.MAKE_STRUCT)
        ? part.children().head().children().get(Expressions.positionOf((Call) part))
        : part;
  }

  /** A constant text argument; the empty string for any other. */
  static String constant(Call call, int index) {
    return index < call.arguments().size()
            && call.argument(index) instanceof Literal literal
            && literal.value() instanceof String text
        ? text
        : "";
  }

  static String quoted(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  private static @Nullable String formatNumber(Call call) {
    Matcher pattern = GROUPED_DIGITS.matcher(constant(call, 1));
    return pattern.matches()
        ? "format_number(a0, " + (pattern.group(1) == null ? 0 : pattern.group(1).length()) + ")"
        : null;
  }

  private static @Nullable String fromSeconds(DataType type) {
    return type instanceof DecimalType decimal
            && decimal.scale() <= 6
            && decimal.precision() - decimal.scale() <= 12
        ? "timestamp_micros(CAST(a0 * 1000000 AS BIGINT))"
        : null;
  }

  private static @Nullable String inUtf8(Call call) {
    return constant(call, 1).equalsIgnoreCase("UTF-8")
        ? "CAST(a0 AS " + call.type().name() + ")"
        : null;
  }

  /** A flat struct of whole numbers, booleans and strings. A NULL field is left out. */
  private static @Nullable String toJson(Call call) {
    if (call.arguments().size() > 1
        || !call.argument(0).is(Operator.MAKE_STRUCT)
        || !(call.argument(0).type() instanceof StructType struct)
        || struct.fields().map(field -> field.name().toLowerCase(Locale.ROOT)).distinct().size()
            < struct.fields().size()) {
      return null;
    }
    StringJoiner members =
        new StringJoiner(", ", "concat('{', concat_ws(',', ", "), '}')").setEmptyValue("'{}'");
    for (StructField field : struct.fields()) {
      String value = "a0.`" + field.name() + "`";
      boolean isText = field.type().is(TypeKind.STRING);
      if (!field.name().matches("[\\w ]+")
          || !(isText || field.type().isIntegral() || field.type().is(TypeKind.BOOLEAN))) {
        return null;
      }
      members.add(
          "concat('\""
              + field.name()
              + "\":', "
              + (isText ? JSON_STRING.replace("#", value) : value)
              + ")");
    }
    return members.toString();
  }

  private static @Nullable String intervalText(String type) {
    return switch (type) {
      case "interval day" -> "concat('INTERVAL \\'', extract(DAY FROM a0), '\\' DAY')";
      case "interval day to second" ->
          """
          concat('INTERVAL \\'', if(a0 < INTERVAL '0' SECOND, '-', ''), extract(DAY FROM abs(a0)), ' ',
            substr(CAST(TIMESTAMP_NTZ '0001-01-01' + abs(a0) AS STRING), 12), '\\' DAY TO SECOND')""";
      default -> null;
    };
  }
}
