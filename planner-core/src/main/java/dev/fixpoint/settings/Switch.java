package dev.fixpoint.settings;

import io.vavr.collection.Array;

/** A value of one of Spark's keys that departs from the default in what a statement means. */
public enum Switch {
  /** Datetime patterns are those of {@code SimpleDateFormat}, as in Spark 2. */
  LEGACY_TIME_PARSER("legacy.timeParserPolicy", "CORRECTED", "LEGACY"),
  /** A text that only {@code SimpleDateFormat} can parse is an error in any mode, as in Spark 3. */
  WARY_TIME_PARSER("legacy.timeParserPolicy", "CORRECTED", "EXCEPTION"),
  /** TIMESTAMP means TIMESTAMP_NTZ. */
  TIMESTAMPS_WITHOUT_ZONE("timestampType", "TIMESTAMP_LTZ", "TIMESTAMP_NTZ"),
  /** A key that a map is given twice has its last value. */
  LAST_MAP_KEY_WINS("mapKeyDedupPolicy", "EXCEPTION", "LAST_WIN"),
  /** The size of NULL is NULL with ANSI mode off too. */
  SIZE_OF_NULL_IS_NULL("legacy.sizeOfNull", "true", "false"),
  /** A decimal result that needs more than 38 digits gives up integer digits, not its fraction. */
  DECIMALS_KEEP_SCALE("decimalOperations.allowPrecisionLoss", "true", "false"),
  /** {@code to_json} writes the fields that are NULL. */
  JSON_KEEPS_NULL_FIELDS("jsonGenerator.ignoreNullFields", "true", "false"),
  /** CHAR and VARCHAR mean STRING. */
  CHARS_AS_STRINGS("legacy.charVarcharAsString", "false", "true"),
  /** A backslash in a string stands for itself. */
  RAW_STRINGS("parser.escapedStringLiterals", "false", "true"),
  /** In a select list, a name in backquotes can be a regular expression for columns. */
  REGEX_COLUMN_NAMES("parser.quotedRegexColumnNames", "false", "true"),
  /** In ANSI mode, double quotes enclose a name. */
  DOUBLE_QUOTED_NAMES("ansi.doubleQuotedIdentifiers", "false", "true"),
  /** An integer in GROUP BY is a constant. */
  NO_GROUP_BY_ORDINAL("groupByOrdinal", "true", "false"),
  /** An integer in ORDER BY is a constant. */
  NO_ORDER_BY_ORDINAL("orderByOrdinal", "true", "false"),
  /** An inner CTE need not hide an outer one of its name. A query with such a pair is refused. */
  LEGACY_CTE_PRECEDENCE("legacy.ctePrecedencePolicy", "CORRECTED", "LEGACY"),
  /** An inner CTE must not have the name of an outer one. */
  WARY_CTE_PRECEDENCE("legacy.ctePrecedencePolicy", "CORRECTED", "EXCEPTION");

  private final String key;
  private final String off;
  private final String on;

  Switch(String name, String off, String on) {
    this.key = "spark.sql.".concat(name);
    this.off = off;
    this.on = on;
  }

  public String key() {
    return key;
  }

  /** The value of the key that turns it on. */
  public String value() {
    return on;
  }

  /** The values that a key takes, its default first; none if it has no switch. */
  static Array<String> valuesOf(String key) {
    Array<Switch> ofKey = Array.of(values()).filter(each -> each.key.equals(key));
    return ofKey.isEmpty() ? Array.empty() : ofKey.map(Switch::value).prepend(ofKey.head().off);
  }
}
