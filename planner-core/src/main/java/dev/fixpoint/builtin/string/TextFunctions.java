package dev.fixpoint.builtin.string;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.text.Printf;
import dev.fixpoint.value.text.Sentences;
import dev.fixpoint.value.text.Similarity;
import dev.fixpoint.value.text.Urls;
import io.vavr.collection.Array;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Functions that know what a text is: a word, prose, a card number, a URL or a format. */
public final class TextFunctions {
  private TextFunctions() {}

  public static Array<SqlFunction> functions() {
    TypeFamily text = exactly(STRING);
    Signature urlPart = takes(text, text).optional(text);
    Evaluator decodeUrl = values -> Urls.decode(values.string(0));
    return Array.of(
        total("soundex").overload(text, STRING, Similarity::soundex),
        named("levenshtein")
            .strict()
            .overload(
                STRING,
                STRING,
                INT,
                (String left, String right) ->
                    Similarity.editDistance(left, right, Integer.MAX_VALUE))
            .overload(STRING, STRING, INT, INT, Similarity::editDistance),
        named("jaro_winkler_similarity")
            .strict()
            .overload(STRING, STRING, DOUBLE, Similarity::jaroWinkler),
        named("sentences")
            .nulls(NullBehavior.ONLY_FROM_NULL)
            .total()
            .overload(
                takes(STRING).optional(STRING, Literal.of("")).optional(STRING, Literal.of("")),
                DataTypes.array(DataTypes.array(STRING)),
                TextFunctions::sentences),
        total("luhn_check").overload(STRING, BOOLEAN, TextFunctions::hasLuhnChecksum),
        named("format_string", "printf")
            .check(TextFunctions::checkFormatArguments)
            .nulls(NullBehavior.ONLY_FROM_NULL)
            .overload(takes(STRING).variadic(ANY), STRING, TextFunctions::format),
        named("url_encode").strict().overload(STRING, STRING, Urls::encode),
        named("url_decode").strict().overload(takes(STRING), STRING, decodeUrl),
        named("try_url_decode")
            .propagatesNull()
            .total()
            .overload(
                takes(STRING), STRING, Declarations.nullInsteadOf(decodeUrl, "CANNOT_DECODE_URL")),
        named("parse_url")
            .overload(
                urlPart,
                call ->
                    new Call(
                        Variants.routine(
                            call.name(),
                            Variants.byAnsi(call),
                            NullBehavior.PROPAGATES,
                            TextFunctions::parseUrl,
                            "INVALID_URL"),
                        call.arguments(),
                        STRING)),
        named("try_parse_url")
            .propagatesNull()
            .overload(
                urlPart,
                STRING,
                Declarations.nullInsteadOf(TextFunctions::parseUrl, "INVALID_URL")));
  }

  private static @Nullable Object sentences(Arguments values) {
    if (values.isNull(0)) {
      return null;
    }
    Locale locale =
        values.isNull(1)
            ? Locale.US
            : new Locale(values.string(1), values.isNull(2) ? "" : values.string(2));
    return Sentences.split(values.string(0), locale);
  }

  private static boolean hasLuhnChecksum(String number) {
    int sum = 0;
    for (int i = 0; i < number.length(); i++) {
      int digit = Character.digit(number.charAt(number.length() - 1 - i), 10);
      if (digit < 0) {
        return false;
      }
      int weighted = i % 2 == 0 ? digit : 2 * digit;
      sum += weighted / 10 + weighted % 10;
    }
    return !number.isEmpty() && sum % 10 == 0;
  }

  /** Spark prints the other types in its internal form, such as a date as a number of days. */
  private static void checkFormatArguments(CallSite call) {
    for (Expression argument : call.arguments()) {
      DataType type = argument.type();
      if (!type.isNumeric()
          && !type.is(TypeKind.STRING)
          && !type.is(TypeKind.BOOLEAN)
          && !type.is(TypeKind.NULL)) {
        throw SqlException.unsupported("formatting " + type + " without a cast to string");
      }
    }
  }

  private static @Nullable String format(Arguments values) {
    if (values.isNull(0)) {
      return null;
    }
    return Printf.format(
        values.string(0),
        Array.tabulate(values.size() - 1, i -> values.valueOrNull(i + 1)).toJavaArray());
  }

  private static @Nullable String parseUrl(Arguments values) {
    return values.size() > 2
        ? Urls.parameter(values.string(0), values.string(1), values.string(2))
        : Urls.part(values.string(0), values.string(1));
  }
}
