package dev.fixpoint.settings;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.value.datetime.Zones;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The settings under which a statement is analyzed: the time zone, ANSI mode and the like. It is
 * immutable. The analyzer binds them into the plan, so no rule and no engine needs them afterwards.
 *
 * <pre>Settings.DEFAULT.withZone(ZoneId.of("Europe/Oslo")).with("spark.sql.ansi.enabled", "false")
 * </pre>
 */
public final class Settings {
  /** Which values may be stored in a column of another type. */
  public enum StoreAssignment {
    /** Those of the same family, or any in a string column. One that does not fit is an error. */
    ANSI,
    /** All that CAST converts, as it does with ANSI mode off. */
    LEGACY,
    /** Only those whose type converts without loss. */
    STRICT
  }

  /** Which partitions INSERT OVERWRITE replaces. */
  public enum PartitionOverwrite {
    /** All that match the PARTITION clause. */
    STATIC,
    /** Only those that get a new row. */
    DYNAMIC
  }

  public static final String TIME_ZONE = "spark.sql.session.timeZone";
  public static final String ANSI = "spark.sql.ansi.enabled";
  public static final String CASE_SENSITIVE = "spark.sql.caseSensitive";
  public static final String STORE_ASSIGNMENT = "spark.sql.storeAssignmentPolicy";
  public static final String PARTITION_OVERWRITE = "spark.sql.sources.partitionOverwriteMode";

  private static final String UTC = "UTC";

  /** UTC, ANSI mode, and names in any letter case. */
  public static final Settings DEFAULT = new Settings(Map.of());

  /** Holds no key of a honoured setting that has its default, so equal settings have equal maps. */
  private final Map<String, String> values;

  private final ZoneId zone;
  private final boolean ansi;
  private final boolean caseSensitive;

  private Settings(Map<String, String> values) {
    this.values = values;
    this.zone = values.containsKey(TIME_ZONE) ? Zones.named(values.get(TIME_ZONE)) : ZoneId.of(UTC);
    this.ansi = !values.containsKey(ANSI);
    this.caseSensitive = values.containsKey(CASE_SENSITIVE);
  }

  /**
   * Applies {@code SET key = value}. A key that does not change the meaning of a statement is only
   * kept, for {@link #get}.
   *
   * @throws SqlException INVALID_CONF_VALUE for a value that the key does not take, and
   *     UNSUPPORTED_FEATURE for one that would change a meaning in a way that is not implemented
   */
  public Settings with(String key, String value) {
    String checked = checked(key, value);
    if (checked.equals(defaultOf(key))) {
      return without(key);
    }
    Map<String, String> more = new TreeMap<>(values);
    more.put(key, checked);
    return new Settings(more);
  }

  /** Applies {@code RESET key}, for a session that started with other settings. */
  public Settings reset(String key, Settings initial) {
    String value = initial.values.get(key);
    return value == null ? without(key) : with(key, value);
  }

  public Settings with(Switch wanted) {
    return with(wanted.key(), wanted.value());
  }

  public Settings withZone(ZoneId sessionZone) {
    return with(TIME_ZONE, sessionZone.getId());
  }

  /** Off, a bad cast or a division by zero gives NULL, integers wrap, and more types mix. */
  public Settings withAnsi(boolean enabled) {
    return with(ANSI, Boolean.toString(enabled));
  }

  public Settings withCaseSensitive(boolean enabled) {
    return with(CASE_SENSITIVE, Boolean.toString(enabled));
  }

  public Settings withStoreAssignment(StoreAssignment policy) {
    return with(STORE_ASSIGNMENT, policy.name());
  }

  public Settings withPartitionOverwrite(PartitionOverwrite mode) {
    return with(PARTITION_OVERWRITE, mode.name());
  }

  /** The zone in which a timestamp has its date and time of day. */
  public ZoneId zone() {
    return zone;
  }

  public boolean isAnsi() {
    return ansi;
  }

  public boolean isCaseSensitive() {
    return caseSensitive;
  }

  public boolean has(Switch wanted) {
    return wanted.value().equals(values.get(wanted.key()));
  }

  public StoreAssignment storeAssignment() {
    return StoreAssignment.valueOf(get(STORE_ASSIGNMENT).get());
  }

  public PartitionOverwrite partitionOverwrite() {
    return PartitionOverwrite.valueOf(get(PARTITION_OVERWRITE).get());
  }

  /**
   * What a routine or a cast keeps of these settings, as its variant: ANSI mode and the zone if it
   * depends on them, and defaults for the rest. It is {@link #DEFAULT} itself if nothing differs.
   */
  public Settings variant(boolean dependsOnAnsi, boolean dependsOnZone) {
    if (this == DEFAULT) {
      return this;
    }
    Map<String, String> kept = new TreeMap<>();
    if (dependsOnAnsi && !ansi) {
      kept.put(ANSI, "false");
    }
    if (dependsOnZone && !isUtc()) {
      kept.put(TIME_ZONE, zone.getId());
    }
    return kept.isEmpty() ? DEFAULT : new Settings(kept);
  }

  /** This variant, with those of some switches that a session has on. */
  public Settings keeping(Settings session, Switch... switches) {
    Settings kept = this;
    for (Switch each : switches) {
      kept = session.has(each) ? kept.with(each) : kept;
    }
    return kept;
  }

  /** Whether the zone is UTC, under any of its names. */
  public boolean isUtc() {
    return zone.normalized().equals(ZoneOffset.UTC);
  }

  /** The value of a key: the one that was set, or else the default of a honoured setting. */
  public Option<String> get(String key) {
    return Option.of(values.getOrDefault(key, defaultOf(key)));
  }

  /** What differs from {@link #DEFAULT}, sorted by key. */
  public Map<String, String> entries() {
    return Collections.unmodifiableMap(values);
  }

  private Settings without(String key) {
    if (!values.containsKey(key)) {
      return this;
    }
    Map<String, String> fewer = new TreeMap<>(values);
    fewer.remove(key);
    return fewer.isEmpty() ? DEFAULT : new Settings(fewer);
  }

  private static @Nullable String defaultOf(String key) {
    return switch (key) {
      case TIME_ZONE -> UTC;
      case ANSI -> "true";
      case CASE_SENSITIVE -> "false";
      case STORE_ASSIGNMENT -> StoreAssignment.ANSI.name();
      case PARTITION_OVERWRITE -> PartitionOverwrite.STATIC.name();
      default -> Switch.valuesOf(key).getOrNull();
    };
  }

  /** The value in its standard spelling; a zone keeps the name that it was given. */
  private static String checked(String key, String value) {
    return switch (key) {
      case TIME_ZONE -> zoneName(value);
      case ANSI, CASE_SENSITIVE -> oneOf(key, value, Array.of(true, false));
      case STORE_ASSIGNMENT -> oneOf(key, value, Array.of(StoreAssignment.values()));
      case PARTITION_OVERWRITE -> oneOf(key, value, Array.of(PartitionOverwrite.values()));
      default -> {
        FixedSettings.requireSupported(key, value);
        Array<String> choices = Switch.valuesOf(key);
        yield choices.isEmpty() ? value : oneOf(key, value, choices);
      }
    };
  }

  private static String zoneName(String value) {
    if (Zones.find(value) == null) {
      throw new SqlException("INVALID_CONF_VALUE", "there is no time zone '" + value + "'");
    }
    return value;
  }

  private static String oneOf(String key, String value, Array<?> choices) {
    return choices
        .map(Object::toString)
        .find(value.strip()::equalsIgnoreCase)
        .getOrElseThrow(
            () ->
                new SqlException(
                    "INVALID_CONF_VALUE",
                    key + " must be " + choices.mkString(" or ") + ", not '" + value + "'"));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Settings that && values.equals(that.values));
  }

  @Override
  public int hashCode() {
    return 31 * zone.hashCode() + Boolean.hashCode(ansi);
  }

  @Override
  public String toString() {
    return entries().toString();
  }
}
