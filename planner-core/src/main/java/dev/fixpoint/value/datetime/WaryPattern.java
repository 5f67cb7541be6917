package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** A pattern for parsing that gives an error of its own for text that only Spark 2 could parse. */
public final class WaryPattern implements TimestampPattern {
  private final String source;
  private final DateTimePattern current;

  public WaryPattern(String pattern) {
    this.source = pattern;
    this.current = DateTimePattern.forParsing(pattern);
  }

  @Override
  public String format(ZonedDateTime timestamp) {
    return current.format(timestamp);
  }

  @Override
  public Instant parseTimestamp(String text, ZoneId sessionZone) {
    try {
      return current.parseTimestamp(text, sessionZone);
    } catch (SqlException mismatch) {
      if (new LegacyPattern(source).parseOrNull(text, sessionZone) == null) {
        throw mismatch;
      }
      throw new SqlException(
          "INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER",
          "only the legacy parser reads '"
              + text
              + "' as '"
              + source
              + "'; set spark.sql.legacy.timeParserPolicy to LEGACY or CORRECTED",
          mismatch);
    }
  }
}
