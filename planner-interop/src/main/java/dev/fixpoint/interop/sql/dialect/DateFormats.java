package dev.fixpoint.interop.sql.dialect;

import dev.fixpoint.interop.sql.regex.Flavor;
import dev.fixpoint.interop.sql.spelling.Use;
import io.vavr.Tuple;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Timestamps as text, by DuckDB's {@code strftime} and PostgreSQL's {@code to_char}. */
final class DateFormats {
  /** Each line has Spark's fields, then DuckDB's and PostgreSQL's. */
  private static final Map<String, List<String>> FIELDS =
      Array.ofAll(
              """
      yyyy %Y YYYY
      yy %y YY
      MM,LL %m MM
      M,L %-m FMMM
      MMM,LLL %b Mon
      MMMM,LLLL %B FMMonth
      dd %d DD
      d %-d FMDD
      DDD %j DDD
      D %-j FMDDD
      HH %H HH24
      H %-H FMHH24
      hh %I HH12
      h %-I FMHH12
      mm %M MI
      m %-M FMMI
      ss %S SS
      s %-S FMSS
      SSS %g MS
      SSSSSS %f US
      SSSSSSSSS %f000 US"000"
      a %p AM
      E,EE,EEE %a Dy
      EEEE %A FMDay
      X,XX,XXX Z "Z"
      x +00 "+00"
      xx,Z,ZZ,ZZZ +0000 "+0000"
      xxx +00:00 "+00:00"
      z,zz,zzz,VV UTC "UTC"
      """
                  .lines())
          .map(line -> List.of(line.split(" ")))
          .flatMap(
              line ->
                  Array.of(line.get(0).split(","))
                      .map(field -> Tuple.of(field, line.subList(1, 3))))
          .toJavaMap(entry -> entry);

  private static final int FRACTION_DIGITS = 6;

  private final Idioms idioms;
  private final boolean isPostgres;

  DateFormats(Idioms idioms) {
    this.idioms = idioms;
    this.isPostgres = idioms.flavor() == Flavor.POSTGRES;
  }

  /** A timestamp without a zone, by the pattern that is the use's second argument. */
  @Nullable String format(String timestamp, Use use) {
    List<DatePatterns.Part> parts = DatePatterns.of(use);
    if (parts == null) {
      return null;
    }
    List<String> pieces = new ArrayList<>();
    StringBuilder pattern = new StringBuilder();
    boolean followsField = false;
    for (DatePatterns.Part part : parts) {
      List<String> field = FIELDS.get(part.text());
      if (!part.isField()) {
        pattern.append(literal(part.text()));
      } else if (field != null) {
        // Empty quotes keep PostgreSQL from reading neighbouring fields as one.
        pattern
            .append(isPostgres && followsField ? "\"\"" : "")
            .append(field.get(isPostgres ? 1 : 0));
      } else {
        String computed = computed(part.text(), timestamp);
        if (computed == null) {
          return use.refuse("its pattern has `" + part.text() + "`");
        }
        flush(pattern, timestamp, use, pieces);
        pieces.add(computed);
      }
      followsField = part.isField();
    }
    flush(pattern, timestamp, use, pieces);
    String text = String.join(" || ", pieces);
    return parts.stream().anyMatch(part -> part.isField() && part.text().startsWith("y"))
        ? inCommonEra(timestamp, text)
        : text;
  }

  /** Engines print the years before 1 and after 9999 in ways of their own. */
  String inCommonEra(String moment, String text) {
    return idioms.unless(
        "extract(YEAR FROM " + moment + ") NOT BETWEEN 1 AND 9999",
        "printing this year",
        moment,
        "TEXT",
        text);
  }

  private void flush(StringBuilder pattern, String timestamp, Use use, List<String> pieces) {
    if (!pattern.isEmpty()) {
      pieces.add(
          (isPostgres ? "to_char(" : "strftime(")
              + timestamp
              + ", "
              + use.string(pattern.toString())
              + ")");
      pattern.setLength(0);
    }
  }

  private String literal(String text) {
    if (!isPostgres) {
      return text.replace("%", "%%");
    }
    return text.matches("[-/:., ]") ? text : '"' + text.replaceAll("[\"\\\\]", "\\\\$0") + '"';
  }

  private @Nullable String computed(String field, String timestamp) {
    String quarter = "CAST(extract(QUARTER FROM " + timestamp + ") AS TEXT)";
    if (field.matches("S+") && field.length() < FRACTION_DIGITS) {
      return "left("
          + (isPostgres ? "to_char(" + timestamp + ", 'US')" : "strftime(" + timestamp + ", '%f')")
          + ", "
          + field.length()
          + ")";
    }
    return switch (field) {
      case "y" -> "CAST(extract(YEAR FROM " + timestamp + ") AS TEXT)";
      case "Q", "q" -> quarter;
      case "QQ", "qq" -> "'0' || " + quarter;
      case "QQQ", "qqq" -> "'Q' || " + quarter;
      default -> null;
    };
  }
}
