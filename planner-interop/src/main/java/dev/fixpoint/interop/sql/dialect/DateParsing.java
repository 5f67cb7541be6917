package dev.fixpoint.interop.sql.dialect;

import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Text as a date or a timestamp without a zone. Engines read other texts than Spark does, so a
 * regular expression finds the fields, and the value is computed from those.
 */
final class DateParsing {
  private enum Field {
    YEAR,
    SHORT_YEAR,
    MONTH,
    MONTH_NAME,
    DAY,
    HOUR,
    CLOCK_HOUR,
    HALF_DAY,
    MINUTE,
    SECOND,
    FRACTION,
    OFFSET
  }

  /** A field of a pattern, and a regular expression for its valid values. */
  private record Syntax(Field field, String regex) {}

  private static final String BLANKS = PostgresFamily.BLANKS;
  private static final String MONTH = "0?[1-9]|1[0-2]";
  private static final String DAY = "0?[1-9]|[12][0-9]|3[01]";
  private static final String HOUR = "[01]?[0-9]|2[0-3]";
  private static final String SIXTY = "[0-5]?[0-9]";
  private static final String OFFSET_HOURS = "[+-](?:0[0-9]|1[0-7])";
  private static final String MONTHS =
      "january february march april may june july august september october november december";
  private static final String SHORT_MONTHS = MONTHS.replaceAll("(\\w{3})\\w*", "$1");

  private static final String DATE_SYNTAX =
      "^"
          + BLANKS
          + "[+]?([0-9]{4,7})(?:-("
          + MONTH
          + ")(?:-("
          + DAY
          + ")(?:[ T].*)?)?)?"
          + BLANKS
          + "$";
  private static final String TIMESTAMP_SYNTAX =
      "^"
          + BLANKS
          + "[+]?([0-9]{4,6})(?:-("
          + MONTH
          + ")(?:-("
          + DAY
          + ")(?:[ T]("
          + HOUR
          + ")(?::("
          + SIXTY
          + ")(?::("
          + SIXTY
          + ")(?:[.]([0-9]*))?(?: *(?:Z|UTC|GMT|("
          + OFFSET_HOURS
          + "(?::?[0-5][0-9])?)))?)?)?)?)?)?"
          + BLANKS
          + "$";

  /** Spark also reads years before 1, a time alone, and zones by name. */
  private static final String EARLY_YEAR = "^" + BLANKS + "-[0-9]{4}";

  private static final String BEYOND_TIMESTAMP_SYNTAX =
      EARLY_YEAR
          + "|^"
          + BLANKS
          + "(T[0-9]|[0-9]{1,2}:[0-9]|[+]?[0-9]{4,6}-("
          + MONTH
          + ")-("
          + DAY
          + ")[ T]("
          + HOUR
          + "):"
          + SIXTY
          + ":[0-9.]+ *[-+A-Z])";

  private final Idioms idioms;

  DateParsing(Idioms idioms) {
    this.idioms = idioms;
  }

  /**
   * A cast from a string. A lenient one fails only on text that Spark may read, and this cannot.
   */
  String cast(Use use, boolean isLenient) {
    boolean isDate = use.type().is(TypeKind.DATE);
    List<Field> fields =
        List.of(
            Field.YEAR,
            Field.MONTH,
            Field.DAY,
            Field.HOUR,
            Field.MINUTE,
            Field.SECOND,
            Field.FRACTION,
            Field.OFFSET);
    String fails =
        isLenient
            ? idioms.matches("$1", use.string(isDate ? EARLY_YEAR : BEYOND_TIMESTAMP_SYNTAX))
                + " AND NOT "
                + idioms.matches("$1", use.string(TIMESTAMP_SYNTAX))
            : "$1 IS NOT NULL";
    return read(
        use,
        isDate ? "(?s)" + DATE_SYNTAX : TIMESTAMP_SYNTAX,
        isDate ? fields.subList(0, 3) : fields,
        fails,
        "CAST_INVALID_INPUT");
  }

  /** By the pattern that is the use's second argument. */
  @Nullable String parse(Use use, boolean isLenient) {
    List<DatePatterns.Part> parts = DatePatterns.of(use);
    if (parts == null) {
      return null;
    }
    List<Field> fields = new ArrayList<>();
    StringBuilder regex = new StringBuilder("(?i)^");
    for (int i = 0; i < parts.size(); i++) {
      String text = parts.get(i).text();
      if (!parts.get(i).isField()) {
        regex.append(text.replaceAll("\\p{Punct}", "\\\\$0"));
        continue;
      }
      Syntax syntax = syntaxOf(text);
      boolean runsOn =
          text.matches("[MdHhms]|S+")
              && i + 1 < parts.size()
              && parts.get(i + 1).text().matches("[yMdHhmsS0-9].*");
      if (syntax == null || runsOn || fields.contains(syntax.field())) {
        return use.refuse(
            "its pattern has `"
                + text
                + "`"
                + (syntax == null ? "" : " twice, or just before a number"));
      }
      fields.add(syntax.field());
      regex.append(text.matches("[MdHhms]") ? "0*(" : "(").append(syntax.regex()).append(')');
    }
    if (fields.isEmpty()
        || hasBoth(fields, Field.YEAR, Field.SHORT_YEAR)
        || hasBoth(fields, Field.MONTH, Field.MONTH_NAME)
        || hasBoth(fields, Field.HOUR, Field.CLOCK_HOUR)
        || fields.contains(Field.CLOCK_HOUR) != fields.contains(Field.HALF_DAY)) {
      return use.refuse(
          "its pattern has no field, one field in two forms, or only one of `h` and `a`");
    }
    return read(
        use, regex + "$", fields, isLenient ? "FALSE" : "$1 IS NOT NULL", "CANNOT_PARSE_TIMESTAMP");
  }

  private static boolean hasBoth(List<Field> fields, Field one, Field other) {
    return fields.contains(one) && fields.contains(other);
  }

  private static @Nullable Syntax syntaxOf(String letters) {
    UnaryOperator<String> padded = regex -> letters.length() == 2 ? regex.replace("?", "") : regex;
    return switch (letters) {
      case "yyyy" -> new Syntax(Field.YEAR, "[0-9]{4}");
      case "yy" -> new Syntax(Field.SHORT_YEAR, "[0-9]{2}");
      case "M", "MM" -> new Syntax(Field.MONTH, padded.apply(MONTH));
      case "MMM", "MMMM" ->
          new Syntax(
              Field.MONTH_NAME, (letters.length() == 3 ? SHORT_MONTHS : MONTHS).replace(' ', '|'));
      case "d", "dd" -> new Syntax(Field.DAY, padded.apply(DAY));
      case "H", "HH" -> new Syntax(Field.HOUR, padded.apply(HOUR));
      case "h", "hh" -> new Syntax(Field.CLOCK_HOUR, padded.apply(MONTH));
      case "a" -> new Syntax(Field.HALF_DAY, "am|pm");
      case "m", "mm" -> new Syntax(Field.MINUTE, padded.apply(SIXTY));
      case "s", "ss" -> new Syntax(Field.SECOND, padded.apply(SIXTY));
      case "X" -> new Syntax(Field.OFFSET, "Z|" + OFFSET_HOURS + "(?:[0-5][0-9])?");
      case "XX" -> new Syntax(Field.OFFSET, "Z|" + OFFSET_HOURS + "[0-5][0-9]");
      case "XXX" -> new Syntax(Field.OFFSET, "Z|" + OFFSET_HOURS + ":[0-5][0-9]");
      case "Z" -> new Syntax(Field.OFFSET, OFFSET_HOURS + "[0-5][0-9]");
      default ->
          letters.matches("S{1,9}")
              ? new Syntax(Field.FRACTION, "[0-9]{1," + letters.length() + "}")
              : null;
    };
  }

  /** Only the day can still be invalid after the match. If it is, it falls into the next month. */
  private String read(Use use, String regex, List<Field> fields, String fails, String errorClass) {
    return idioms.withGroups(
        "$1",
        use.string(regex),
        fields.size(),
        group -> {
          Groups groups = new Groups(fields, group);
          String isMatch = group.apply(1) + " IS NOT NULL";
          String valid =
              isMatch
                  + (fields.contains(Field.DAY)
                      ? " AND extract(DAY FROM "
                          + groups.date()
                          + ") = "
                          + groups.number(Field.DAY, 1)
                      : "");
          return "CASE WHEN "
              + valid
              + " THEN "
              + groups.timestamp(!use.type().is(TypeKind.TIMESTAMP_NTZ))
              + " WHEN "
              + fails
              + " THEN "
              + idioms.fail(errorClass, "$1", "TIMESTAMP")
              + " END";
        });
  }

  /** The fields of a match. One that the text lacks has its value at the start of 1970. */
  private record Groups(List<Field> fields, IntFunction<String> group) {
    String text(Field field) {
      return group.apply(fields.indexOf(field) + 1);
    }

    String number(Field field, int absent) {
      return fields.contains(field)
          ? "coalesce(CAST(" + text(field) + " AS INTEGER), " + absent + ")"
          : "" + absent;
    }

    String date() {
      String year =
          fields.contains(Field.SHORT_YEAR)
              ? "2000 + " + number(Field.SHORT_YEAR, 0)
              : number(Field.YEAR, 1970);
      String month =
          fields.contains(Field.MONTH_NAME)
              ? "CAST((strpos('"
                  + SHORT_MONTHS
                  + "', lower(left("
                  + text(Field.MONTH_NAME)
                  + ", 3))) + 3) / 4 AS INTEGER)"
              : number(Field.MONTH, 1);
      return "make_date(" + year + ", " + month + ", 1) + (" + number(Field.DAY, 1) + " - 1)";
    }

    String timestamp(boolean heedsOffset) {
      StringBuilder sum = new StringBuilder("CAST(" + date() + " AS TIMESTAMP)");
      for (Field field : fields) {
        String time =
            switch (field) {
              case HOUR, MINUTE, SECOND -> number(field, 0) + " * INTERVAL '1 " + field + "'";
              case CLOCK_HOUR -> number(field, 0) + " % 12 * INTERVAL '1 HOUR'";
              case HALF_DAY -> "strpos(lower(" + text(field) + "), 'p') * INTERVAL '12 HOUR'";
              case FRACTION ->
                  "CAST(rpad(coalesce("
                      + text(field)
                      + ", ''), 6, '0') AS INTEGER) * INTERVAL '1 MICROSECOND'";
              case OFFSET -> heedsOffset ? minutesBehind() + " * INTERVAL '1 MINUTE'" : null;
              default -> null;
            };
        sum.append(time == null ? "" : " + " + time);
      }
      return sum.toString();
    }

    /** As a number, an offset such as -05:30 is -530, and has 40 minutes too many for each hour. */
    private String minutesBehind() {
      String offset = "translate(coalesce(" + text(Field.OFFSET) + ", ''), ':Zz', '')";
      return "(40 * CAST(rpad(left("
          + offset
          + ", 3), 3, '0') AS INTEGER) - CAST(rpad("
          + offset
          + ", 5, '0') AS INTEGER))";
    }
  }
}
