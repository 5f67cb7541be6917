package dev.fixpoint.builtin.conversion;

import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.format.FormatOptions;
import io.vavr.collection.Array;
import java.util.List;

/** The schema and the options that JSON and CSV functions take as constants. */
final class FormatArguments {
  private FormatArguments() {}

  /** The options at a position, if the call has that many arguments. */
  static FormatOptions options(CallSite call, int index) {
    if (call.size() <= index) {
      return new FormatOptions(new MapValue(List.of(), List.of()), call.settings());
    }
    if (call.argument(index).isFoldable()
        && call.constant(index) instanceof MapValue options
        && (options.size() == 0 || call.type(index).equals(DataTypes.map(STRING, STRING)))) {
      return new FormatOptions(options, call.settings());
    }
    throw new SqlException(
        "INVALID_OPTIONS",
        "the options of `" + call.name() + "` must be a constant map of strings to strings");
  }

  /** The schema, which is the second argument. */
  static DataType schema(CallSite call) {
    return schema(call, 1);
  }

  static DataType schema(CallSite call, int index) {
    if (!call.argument(index).isFoldable() || !(call.constant(index) instanceof String text)) {
      throw new SqlException(
          "INVALID_SCHEMA", "the schema of `" + call.name() + "` must be a constant string");
    }
    if (text.stripLeading().startsWith("{")) {
      throw SqlException.unsupported("a schema written as JSON");
    }
    DataType schema = parse(call, text);
    if (!schema.equals(schema.inQueries())) {
      throw new SqlException(
          "UNSUPPORTED_CHAR_OR_VARCHAR_AS_STRING",
          "the schema of `" + call.name() + "` takes STRING, not CHAR or VARCHAR");
    }
    return schema;
  }

  /** To Spark, an unknown type in a schema is a syntax error. */
  private static DataType parse(CallSite call, String schema) {
    try {
      return call.context().parseSchema(schema);
    } catch (SqlException e) {
      throw e.errorClass().equals("UNSUPPORTED_DATATYPE") && schema.strip().contains(" ")
          ? new SqlException("PARSE_SYNTAX_ERROR", e.diagnostic().message(), e)
          : e;
    }
  }

  /** The call's type is known, so only running it is refused. */
  private static Object refuseLegacyPatterns(Arguments values) {
    throw SqlException.unsupported(
        "a date or timestamp in JSON or CSV, under another timeParserPolicy than CORRECTED,");
  }

  /** A call that is NULL if its first argument is, and may fail. */
  static Expression bound(CallSite call, DataType type, Evaluator evaluator) {
    boolean hasTimestamp =
        type.contains(TypeKind.TIMESTAMP)
            || Variants.hasTimestamp(call.arguments())
            || call.type(0).contains(TypeKind.VARIANT);
    Settings variant = call.settings().variant(false, hasTimestamp);
    if (call.name().equals("to_json")) {
      variant = variant.keeping(call.settings(), Switch.JSON_KEEPS_NULL_FIELDS);
    }
    if (Array.of(TypeKind.DATE, TypeKind.TIMESTAMP)
        .exists(kind -> type.contains(kind) || call.type(0).contains(kind))) {
      variant =
          variant.keeping(call.settings(), Switch.LEGACY_TIME_PARSER, Switch.WARY_TIME_PARSER);
    }
    boolean readsPatterns = !type.is(TypeKind.STRING) || call.size() > 1;
    boolean isLacking =
        readsPatterns
            && (variant.has(Switch.LEGACY_TIME_PARSER) || variant.has(Switch.WARY_TIME_PARSER));
    return new Call(
        Variants.routine(
            call.name(),
            variant,
            NullBehavior.PROPAGATES,
            isLacking ? FormatArguments::refuseLegacyPatterns : evaluator),
        call.arguments(),
        type);
  }
}
