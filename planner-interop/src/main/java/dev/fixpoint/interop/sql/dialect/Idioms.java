package dev.fixpoint.interop.sql.dialect;

import dev.fixpoint.interop.sql.regex.Flavor;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * The few things that DuckDB and PostgreSQL say in different ways, from which many spellings for
 * both are put together. Each takes and gives pieces of a template. The names that a spelling makes
 * up start with an underscore, and so hide no column.
 */
interface Idioms {
  /** The element and its position from 1, in {@link #transform} and {@link #filter}. */
  String ELEMENT = "_e";

  String POSITION = "_i";

  Flavor flavor();

  /** The body, in which the name stands for the value. */
  String let(String name, String value, String body);

  /**
   * Raises an error.
   *
   * @param cause a value that the failure depends on, so that it is not raised while planning
   * @param type the name of the type that its place needs
   */
  String fail(String message, String cause, String type);

  /** Whether a regular expression has a match in a text. */
  String matches(String text, String regex);

  /** The body, given the text of each group of the first match; NULL for one that is empty. */
  String withGroups(
      String text, String regex, int count, Function<IntFunction<String>, String> body);

  /** The quotient of two integers, rounded towards zero. */
  String quotient(String dividend, String divisor);

  /** The microseconds of an interval of days and less, as a bigint. */
  String microsOf(String interval);

  String intervalOfMicros(String micros);

  String size(String array);

  /** The position from 1 of the first equal element, or NULL. NULL equals NULL here. */
  String position(String array, String element);

  String transform(String array, String body);

  String filter(String array, String condition);

  /** The parts of a text between delimiters; perhaps none for an empty text. */
  String split(String text, String delimiter);

  /** The elements other than NULL, with a separator between them. */
  String join(String array, String separator);

  /** The value, unless a condition holds under which the engine would give another than Spark. */
  default String unless(String condition, String what, String cause, String type, String value) {
    return "CASE WHEN "
        + condition
        + " THEN "
        + fail("UNSUPPORTED_FEATURE: " + what, cause, type)
        + " ELSE "
        + value
        + " END";
  }
}
