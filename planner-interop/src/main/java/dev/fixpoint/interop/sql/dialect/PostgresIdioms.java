package dev.fixpoint.interop.sql.dialect;

import dev.fixpoint.interop.sql.regex.Flavor;
import java.util.function.Function;
import java.util.function.IntFunction;

/** PostgreSQL names a value by a subquery, which its planner does not flatten past an OFFSET. */
final class PostgresIdioms implements Idioms {
  @Override
  public Flavor flavor() {
    return Flavor.POSTGRES;
  }

  @Override
  public String let(String name, String value, String body) {
    return "(SELECT " + body + " FROM (SELECT " + value + " AS " + name + " OFFSET 0) AS _q)";
  }

  /** It has no function that fails, but a cast's error shows the text that it was given. */
  @Override
  public String fail(String message, String cause, String type) {
    return "CAST(CAST(CAST(concat('"
        + message
        + ": ', "
        + cause
        + ") AS INTEGER) AS TEXT) AS "
        + type
        + ")";
  }

  @Override
  public String matches(String text, String regex) {
    return "regexp_like(" + text + ", " + regex + ")";
  }

  @Override
  public String withGroups(
      String text, String regex, int count, Function<IntFunction<String>, String> body) {
    return let(
        "_g",
        "regexp_match(" + text + ", " + regex + ")",
        body.apply(i -> "nullif(_g[" + i + "], '')"));
  }

  @Override
  public String quotient(String dividend, String divisor) {
    return "CAST(" + dividend + " AS BIGINT) / " + divisor;
  }

  @Override
  public String microsOf(String interval) {
    return "CAST(extract(EPOCH FROM " + interval + ") * 1000000 AS BIGINT)";
  }

  /** Multiplying an interval would go through a double. */
  @Override
  public String intervalOfMicros(String micros) {
    return "CAST(CAST(" + micros + " AS BIGINT) || ' microseconds' AS INTERVAL)";
  }

  @Override
  public String size(String array) {
    return "cardinality(" + array + ")";
  }

  @Override
  public String position(String array, String element) {
    return "array_position(" + array + ", " + element + ")";
  }

  @Override
  public String transform(String array, String body) {
    return select(array, body, "ORDER BY _i");
  }

  @Override
  public String filter(String array, String condition) {
    return select(array, ELEMENT, "WHERE " + condition + " ORDER BY _i");
  }

  /** An array of a value for each element, after some clauses; NULL for NULL. */
  String select(String array, String value, String clauses) {
    return let(
        "_l",
        array,
        "CASE WHEN _l IS NOT NULL THEN ARRAY(SELECT "
            + value
            + " FROM unnest(_l) WITH ORDINALITY AS _u(_e, _i) "
            + clauses
            + ") END");
  }

  @Override
  public String split(String text, String delimiter) {
    return "string_to_array(" + text + ", " + delimiter + ")";
  }

  @Override
  public String join(String array, String separator) {
    return "array_to_string(" + array + ", " + separator + ")";
  }
}
