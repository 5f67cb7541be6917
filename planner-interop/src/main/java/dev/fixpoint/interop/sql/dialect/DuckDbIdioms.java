package dev.fixpoint.interop.sql.dialect;

import dev.fixpoint.interop.sql.regex.Flavor;
import io.vavr.collection.Array;
import java.util.function.Function;
import java.util.function.IntFunction;

/** DuckDB names a value by a lambda over a list of one. */
final class DuckDbIdioms implements Idioms {
  @Override
  public Flavor flavor() {
    return Flavor.RE2;
  }

  @Override
  public String let(String name, String value, String body) {
    return "list_transform([" + value + "], lambda " + name + ": " + body + ")[1]";
  }

  @Override
  public String fail(String message, String cause, String type) {
    return "error('" + message + "')";
  }

  @Override
  public String matches(String text, String regex) {
    return "regexp_matches(" + text + ", " + regex + ")";
  }

  @Override
  public String withGroups(
      String text, String regex, int count, Function<IntFunction<String>, String> body) {
    String names = Array.rangeClosed(1, count).map(i -> "'g" + i + "'").mkString("[", ", ", "]");
    return let(
        "_g",
        "regexp_extract(" + text + ", " + regex + ", " + names + ")",
        body.apply(i -> "nullif(_g['g" + i + "'], '')"));
  }

  @Override
  public String quotient(String dividend, String divisor) {
    return "(" + dividend + ") // " + divisor;
  }

  @Override
  public String microsOf(String interval) {
    return "epoch_us(TIMESTAMP '1970-01-01' + (" + interval + "))";
  }

  @Override
  public String intervalOfMicros(String micros) {
    return "to_microseconds(CAST(" + micros + " AS BIGINT))";
  }

  @Override
  public String size(String array) {
    return "len(" + array + ")";
  }

  @Override
  public String position(String array, String element) {
    return "list_position(" + array + ", " + element + ")";
  }

  @Override
  public String transform(String array, String body) {
    return "list_transform(" + array + ", lambda _e, _i: " + body + ")";
  }

  @Override
  public String filter(String array, String condition) {
    return "list_filter(" + array + ", lambda _e, _i: " + condition + ")";
  }

  @Override
  public String split(String text, String delimiter) {
    return "string_split(" + text + ", " + delimiter + ")";
  }

  /** DuckDB's own function takes only a constant separator. */
  @Override
  public String join(String array, String separator) {
    String joined =
        "list_reduce(list_prepend(CAST(NULL AS VARCHAR), _l), lambda _a, _b: coalesce(_a || "
            + separator
            + " || _b, _a, _b))";
    return let(
        "_l",
        array,
        "CASE WHEN _l IS NOT NULL AND "
            + separator
            + " IS NOT NULL THEN coalesce("
            + joined
            + ", '') END");
  }
}
