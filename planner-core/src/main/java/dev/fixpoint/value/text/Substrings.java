package dev.fixpoint.value.text;

import dev.fixpoint.diagnostic.SqlException;
import java.util.ArrayList;
import java.util.List;

/** Finds and cuts out parts of a string. Positions start at 1; negative ones count from the end. */
public final class Substrings {
  private Substrings() {}

  public static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** Position 0 is the same as 1; the part of the range that lies outside the text is dropped. */
  public static String substring(String text, long position, long count) {
    int length = length(text);
    long start = position < 0 ? length + position : Math.max(position - 1, 0);
    long from = Math.max(start, 0);
    long to = Math.min(start + count, length);
    if (from >= to) {
      return "";
    }
    int offset = text.offsetByCodePoints(0, (int) from);
    return text.substring(offset, text.offsetByCodePoints(offset, (int) (to - from)));
  }

  public static String left(String text, int count) {
    return substring(text, 1, count);
  }

  public static String right(String text, int count) {
    return count <= 0 ? "" : substring(text, -count, Integer.MAX_VALUE);
  }

  /** A negative count stands for the length of the replacement. */
  public static String overlay(String text, String replacement, int position, int count) {
    long after = (long) position + (count < 0 ? length(replacement) : count);
    return substring(text, 1, position - 1L)
        + replacement
        + substring(text, after, Integer.MAX_VALUE);
  }

  /** The position of an occurrence, searching backwards from a negative start; 0 for none. */
  public static int find(String text, String part, int start, int occurrence) {
    if (occurrence <= 0) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE.OCCURRENCE", "an occurrence is positive, not " + occurrence);
    }
    if (start == 0 || part.isEmpty()) {
      return start == 0 ? 0 : 1;
    }
    int length = length(text);
    int skipped = start > 0 ? start - 1 : length + start;
    if (skipped < 0 || skipped >= length) {
      return 0;
    }
    int offset = search(text, part, text.offsetByCodePoints(0, skipped), start > 0, occurrence);
    return offset < 0 ? 0 : text.codePointCount(0, offset) + 1;
  }

  /** What precedes the count-th delimiter, or follows it if the count is negative. */
  public static String upToDelimiter(String text, String delimiter, int count) {
    if (delimiter.isEmpty() || count == 0) {
      return "";
    }
    boolean forward = count > 0;
    int offset =
        search(text, delimiter, forward ? 0 : text.length(), forward, Math.abs((long) count));
    if (offset < 0) {
      return text;
    }
    return forward ? text.substring(0, offset) : text.substring(offset + delimiter.length());
  }

  /** Occurrences may overlap. */
  private static int search(String text, String part, int from, boolean forward, long occurrence) {
    TextLimits.checkPairs(text, part);
    int offset = forward ? from - 1 : from + 1;
    for (long found = 0; found < occurrence; found++) {
      offset = forward ? text.indexOf(part, offset + 1) : text.lastIndexOf(part, offset - 1);
      if (offset < 0) {
        break;
      }
    }
    return offset;
  }

  /** The field of that number, or an empty string if there are fewer. */
  public static String field(String text, String delimiter, int number) {
    if (number == 0) {
      throw new SqlException("INVALID_INDEX_OF_ZERO", "the first part has the number 1, not 0");
    }
    List<String> fields = fields(text, delimiter);
    int index = number > 0 ? number - 1 : fields.size() + number;
    return index >= 0 && index < fields.size() ? fields.get(index) : "";
  }

  /** The number of an item in a list that commas separate; 0 if it is not there. */
  public static int findInList(String item, String list) {
    return fields(list, ",").indexOf(item) + 1;
  }

  static List<String> fields(String text, String delimiter) {
    TextLimits.checkPairs(text, delimiter);
    List<String> fields = new ArrayList<>();
    int start = 0;
    int end = delimiter.isEmpty() ? -1 : text.indexOf(delimiter);
    while (end >= 0) {
      fields.add(text.substring(start, end));
      start = end + delimiter.length();
      end = text.indexOf(delimiter, start);
    }
    fields.add(text.substring(start));
    return fields;
  }
}
