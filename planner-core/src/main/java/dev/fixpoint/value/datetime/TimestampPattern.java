package dev.fixpoint.value.datetime;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** A compiled pattern that formats and parses timestamps. */
public interface TimestampPattern {
  String format(ZonedDateTime timestamp);

  /** Fails with CANNOT_PARSE_TIMESTAMP. */
  Instant parseTimestamp(String text, ZoneId sessionZone);
}
