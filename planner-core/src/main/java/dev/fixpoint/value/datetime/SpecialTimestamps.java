package dev.fixpoint.value.datetime;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The words {@code epoch}, {@code now}, {@code today}, {@code yesterday} and {@code tomorrow},
 * which a typed literal or a cast of a constant accepts in place of a date or timestamp.
 */
public final class SpecialTimestamps {
  private SpecialTimestamps() {}

  /** The instant that the text stands for, or null if it is no such word. */
  public static @Nullable Instant resolve(String text, Instant now) {
    Cursor cursor = new Cursor(text);
    String word = cursor.letters().toLowerCase(Locale.ROOT);
    Instant today = now.truncatedTo(ChronoUnit.DAYS);
    Instant meant =
        switch (word) {
          case "epoch" -> Instant.EPOCH;
          case "now" -> now.truncatedTo(ChronoUnit.MICROS);
          case "today" -> today;
          case "yesterday" -> today.minus(1, ChronoUnit.DAYS);
          case "tomorrow" -> today.plus(1, ChronoUnit.DAYS);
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
