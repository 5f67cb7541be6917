package dev.fixpoint.value.datetime;

import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The words {@code epoch}, {@code now}, {@code today}, {@code yesterday} and {@code tomorrow},
 * which a typed literal or a cast of a constant accepts in place of a date or timestamp.
 */
public final class SpecialTimestamps {
  private SpecialTimestamps() {}

  /** The date or timestamp that the text stands for, or null if it is no such word. */
  public static @Nullable Object valueOf(String text, DataType type, Instant now, ZoneId zone) {
    Instant meant = resolve(text, now, zone);
    // Without a zone, the epoch is 1970-01-01 everywhere.
    boolean isLocalEpoch = Instant.EPOCH.equals(meant) && !type.is(TypeKind.TIMESTAMP);
    return meant == null
        ? null
        : Timestamps.valueOf(meant.atZone(isLocalEpoch ? ZoneOffset.UTC : zone), type);
  }

  private static @Nullable Instant resolve(String text, Instant now, ZoneId zone) {
    Cursor cursor = new Cursor(text);
    String word = cursor.letters().toLowerCase(Locale.ROOT);
    LocalDate today = LocalDate.ofInstant(now, zone);
    Instant meant =
        switch (word) {
          case "epoch" -> Instant.EPOCH;
          case "now" -> now.truncatedTo(ChronoUnit.MICROS);
          case "today" -> today.atStartOfDay(zone).toInstant();
          case "yesterday" -> today.minusDays(1).atStartOfDay(zone).toInstant();
          case "tomorrow" -> today.plusDays(1).atStartOfDay(zone).toInstant();
          default -> null;
        };
    if (meant == null || cursor.atEnd()) {
      return meant;
    }
    // Any word but "now" may be followed by a zone, which changes nothing.
    cursor.skipBlanks();
    return !word.equals("now") && Zones.find(cursor.rest()) != null ? meant : null;
  }
}
