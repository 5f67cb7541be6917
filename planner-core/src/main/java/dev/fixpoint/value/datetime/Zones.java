package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Time zones by name: regions, offsets, and three-letter abbreviations. */
public final class Zones {
  private static final Pattern ONE_DIGIT_HOUR = Pattern.compile("([+-])(\\d):");
  private static final Pattern ONE_DIGIT_MINUTE = Pattern.compile("([+-]\\d\\d):(\\d)$");

  private Zones() {}

  /** The zone of that name; fails with INVALID_TIMEZONE. */
  public static ZoneId named(String name) {
    ZoneId zone = find(name);
    if (zone == null) {
      throw new SqlException("INVALID_TIMEZONE", "there is no time zone '" + name + "'");
    }
    return zone;
  }

  /** Null if there is no zone of that name. */
  public static @Nullable ZoneId find(String name) {
    String padded = ONE_DIGIT_HOUR.matcher(name).replaceFirst("$10$2:");
    try {
      return ZoneId.of(ONE_DIGIT_MINUTE.matcher(padded).replaceFirst("$1:0$2"), ZoneId.SHORT_IDS);
    } catch (DateTimeException unknown) {
      return null;
    }
  }
}
