package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.arity;

import dev.fixpoint.interop.sql.spelling.Use;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Moves timestamps without a zone between the clocks of UTC and those of a constant zone. */
final class TimeZones {
  private TimeZones() {}

  static void addTo(DateTimes times, Idioms idioms) {
    Predicate<Use> any = use -> true;
    times
        .add("from_utc_timestamp", any, use -> fromUtc("$1", use, 1))
        .add("to_utc_timestamp", any, use -> toUtc("$1", use, 1, idioms))
        .add("convert_timezone", arity(2), use -> fromUtc("$2", use, 0))
        .add(
            "convert_timezone",
            arity(3),
            use -> {
              String inUtc = toUtc("$3", use, 0, idioms);
              return inUtc == null ? null : fromUtc(inUtc, use, 1);
            });
  }

  private static @Nullable String fromUtc(String timestamp, Use use, int zoneIndex) {
    ZoneId zone = zoneOf(use, zoneIndex);
    if (zone instanceof ZoneOffset offset) {
      return "(" + timestamp + ") + INTERVAL '" + offset.getTotalSeconds() + " seconds'";
    }
    return zone == null ? null : moved(timestamp, "'UTC'", use.string(zone.getId()));
  }

  /**
   * When clocks go back, Spark takes a repeated time for its first occurrence, and the engines for
   * its second. The first has the offset of the day before.
   */
  private static @Nullable String toUtc(String timestamp, Use use, int zoneIndex, Idioms idioms) {
    ZoneId zone = zoneOf(use, zoneIndex);
    if (zone instanceof ZoneOffset offset) {
      return timestamp + " - INTERVAL '" + offset.getTotalSeconds() + " seconds'";
    }
    if (zone == null) {
      return null;
    }
    String name = use.string(zone.getId());
    String early = moved(timestamp + " - INTERVAL '1 day'", name, "'UTC'") + " + INTERVAL '1 day'";
    return idioms.let(
        "_t",
        early,
        "CASE WHEN "
            + moved("_t", "'UTC'", name)
            + " = "
            + timestamp
            + " THEN _t ELSE "
            + moved(timestamp, name, "'UTC'")
            + " END");
  }

  private static String moved(String timestamp, String from, String to) {
    return "timezone(" + to + ", timezone(" + from + ", CAST(" + timestamp + " AS TIMESTAMP)))";
  }

  /** Engines take a name like CET for a fixed offset, so only regions go by name. */
  private static @Nullable ZoneId zoneOf(Use use, int index) {
    try {
      ZoneId zone =
          use.constant(index) instanceof String name
              ? ZoneId.of(name, ZoneId.SHORT_IDS).normalized()
              : null;
      if (zone instanceof ZoneOffset
          || (zone != null && zone.getId().matches("(?!SystemV)\\w+/.*"))) {
        return zone;
      }
      use.refuse("its zone is not a constant region or offset");
    } catch (DateTimeException unknown) {
      use.refuse("its zone is unknown");
    }
    return null;
  }
}
