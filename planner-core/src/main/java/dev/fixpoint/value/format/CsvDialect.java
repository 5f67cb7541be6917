package dev.fixpoint.value.format;

import dev.fixpoint.diagnostic.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a line of CSV into fields, and joins fields into one. */
final class CsvDialect {
  private final FormatOptions options;
  private final String separator;
  private final String quote;
  private final String escape;

  CsvDialect(FormatOptions options) {
    this.options = options;
    separator = options.get("sep", options.get("delimiter", ",")).replace("\\t", "\t");
    quote = options.get("quote", "\"");
    escape = options.get("escape", "\\");
    if (separator.isEmpty() || quote.length() != 1 || escape.length() != 1) {
      throw new SqlException(
          "INVALID_OPTIONS",
          "the separator must not be empty, and the quote and the escape are single characters");
    }
  }

  /** The fields of the first line, with null for those that stand for NULL. */
  List<@Nullable String> split(String line) {
    List<@Nullable String> fields = new ArrayList<>();
    int start = 0;
    while (start <= line.length()) {
      int closing = line.startsWith(quote, start) ? closingQuote(line, start + 1) : start;
      int next = line.indexOf(separator, closing);
      int end = next < 0 ? line.length() : next;
      boolean isQuoted = closing > start && closing >= end - 1;
      String field =
          isQuoted
              ? unescape(line.substring(start + 1, closing))
              : trim(line.substring(start, end), false);
      fields.add(
          (field.isEmpty() && !isQuoted) || field.equals(options.get("nullValue", ""))
              ? null
              : field);
      start = end + separator.length();
    }
    return fields;
  }

  String join(List<@Nullable String> fields) {
    StringJoiner line = new StringJoiner(separator);
    for (String field : fields) {
      line.add(field == null ? options.get("nullValue", "") : quoteIfNeeded(trim(field, true)));
    }
    return line.toString();
  }

  private int closingQuote(String line, int from) {
    int position = from;
    while (position < line.length()) {
      if (line.startsWith(escape + quote, position) || line.startsWith(escape + escape, position)) {
        position++;
      } else if (line.startsWith(quote, position)) {
        break;
      }
      position++;
    }
    return position;
  }

  private String unescape(String field) {
    return field.replaceAll(
        Pattern.quote(escape) + "(" + Pattern.quote(quote) + "|" + Pattern.quote(escape) + ")",
        "$1");
  }

  private String quoteIfNeeded(String field) {
    boolean isPlain =
        !field.isEmpty()
            && !field.contains(separator)
            && !field.contains(quote)
            && !field.contains("\n")
            && !field.contains("\r");
    if (isPlain && !options.flag("quoteAll", false)) {
      return field;
    }
    String escaped = escape.equals(quote) ? field : field.replace(escape, escape + escape);
    return quote + escaped.replace(quote, escape + quote) + quote;
  }

  private String trim(String field, boolean byDefault) {
    String rest = options.flag("ignoreLeadingWhiteSpace", byDefault) ? field.stripLeading() : field;
    return options.flag("ignoreTrailingWhiteSpace", byDefault) ? rest.stripTrailing() : rest;
  }
}
