package dev.fixpoint.value.format;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.value.datetime.Zones;
import dev.fixpoint.value.json.Json;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The options of a JSON or CSV function, whose names are not case sensitive. */
public final class FormatOptions {
  /** Options that change Spark's answer and that are not implemented; others Spark ignores too. */
  private static final List<String> LACKING =
      List.of(
          "allowComments",
          "allowUnquotedFieldNames",
          "allowSingleQuotes",
          "allowBackslashEscapingAnyCharacter",
          "charToEscapeQuoteEscaping",
          "comment",
          "dropFieldIfAllNull",
          "emptyValue",
          "escapeQuotes",
          "inferTimestamp",
          "lineSep",
          "locale",
          "nanValue",
          "negativeInf",
          "positiveInf",
          "preferDate",
          "singleVariantColumn",
          "unescapedQuoteHandling",
          "writeNonAsciiCharacterAsCodePoint");

  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private final ZoneId zone;
  private final Settings settings;

  public FormatOptions(MapValue options, Settings settings) {
    this.settings = settings;
    for (int i = 0; i < options.size(); i++) {
      values.put(options.keys().get(i).toString(), String.valueOf(options.values().get(i)));
    }
    for (String name : LACKING) {
      if (values.containsKey(name)) {
        throw SqlException.unsupported("the option " + name);
      }
    }
    zone = values.containsKey("timeZone") ? Zones.named(values.get("timeZone")) : settings.zone();
  }

  /** The zone that timestamps are read and written in. */
  ZoneId zone() {
    return zone;
  }

  boolean omitsNullFields() {
    return flag("ignoreNullFields", !settings.has(Switch.JSON_KEEPS_NULL_FIELDS));
  }

  @Nullable String get(String name) {
    return values.get(name);
  }

  String get(String name, String otherwise) {
    return values.getOrDefault(name, otherwise);
  }

  boolean flag(String name, boolean otherwise) {
    return values.containsKey(name) ? Boolean.parseBoolean(values.get(name)) : otherwise;
  }

  Set<Json.Liberty> jsonLiberties() {
    Set<Json.Liberty> liberties = EnumSet.noneOf(Json.Liberty.class);
    if (flag("allowNonNumericNumbers", true)) {
      liberties.add(Json.Liberty.NON_NUMERIC_NUMBERS);
    }
    if (flag("allowNumericLeadingZeros", false)) {
      liberties.add(Json.Liberty.LEADING_ZEROS);
    }
    return liberties;
  }
}
