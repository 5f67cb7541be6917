package dev.fixpoint.value.json;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON value. */
public sealed interface Json {
  /** What may be read although it is not JSON. Single quotes always are. */
  enum Liberty {
    NON_NUMERIC_NUMBERS,
    LEADING_ZEROS
  }

  /** Reads the first value in the text and ignores what follows it; null if it is malformed. */
  static @Nullable Json parse(String text) {
    return parse(text, Set.of());
  }

  static @Nullable Json parse(String text, Set<Liberty> liberties) {
    return JsonReader.read(text, liberties);
  }

  /** Like {@link #parse}, but takes no single quotes, and no raw control characters in a string. */
  static @Nullable Json parseStrictly(String text) {
    return JsonReader.readStrictly(text);
  }

  /** This value as JSON without white space. */
  default String compact() {
    return JsonWriter.write(this, false);
  }

  /** This value as JSON with a line for each member of an object. */
  default String pretty() {
    return JsonWriter.write(this, true);
  }

  /** A string's own characters, and any other value as compact JSON. */
  default String unquoted() {
    return this instanceof Text text ? text.value() : compact();
  }

  /** One of the three words. */
  enum Word implements Json {
    NULL,
    TRUE,
    FALSE
  }

  /** A string. */
  record Text(String value) implements Json {}

  /** A number as it was read. Unless it is an integer, it is written as a double. */
  record Numeral(String digits) implements Json {
    /** Whether it has neither a fraction nor an exponent. */
    public boolean isIntegral() {
      return digits.chars().allMatch(c -> c == '-' || (c >= '0' && c <= '9'));
    }
  }

  /** A number that is written just as it is given. */
  record Verbatim(String digits) implements Json {}

  /** An array. */
  record Elements(List<Json> values) implements Json {}

  /** An object, whose members keep their order and may share a name. */
  record Members(List<Member> members) implements Json {}

  /** A name in an object, with its value. */
  record Member(String name, Json value) {}
}
