package dev.fixpoint.analyzer.naming;

import io.vavr.collection.Array;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The functions whose calls do not show in a column's name just as they were written. */
final class CallSpellings {
  private static final Set<String> IN_CAPITALS =
      Set.of(
          """
          acos acosh asin asinh atan atan2 atanh cbrt cos cosh cot csc degrees dense_rank e exp \
          expm1 hypot log log10 log1p log2 percent_rank pi power radians rank regexp regexp_like \
          rlike sec signum sin sinh spark_partition_id sqrt tan tanh"""
              .split(" ", -1));

  private static final Map<String, String> RENAMED =
      Map.of(
          ":", "variant_get",
          "array_agg", "collect_list",
          "curdate", "current_date",
          "current_database", "current_schema",
          "dateadd", "date_add",
          "localtime", "current_time",
          "random", "rand",
          "to_varchar", "to_char");

  /** How many arguments show, where the rest are options, schemas or seeds. */
  private static final Map<String, Integer> SHOWN =
      Map.ofEntries(
          Map.entry("rank", 0),
          Map.entry("dense_rank", 0),
          Map.entry("percent_rank", 0),
          Map.entry("any_value", 1),
          Map.entry("approx_count_distinct", 1),
          Map.entry("first", 1),
          Map.entry("first_value", 1),
          Map.entry("from_csv", 1),
          Map.entry("from_json", 1),
          Map.entry("last", 1),
          Map.entry("last_value", 1),
          Map.entry("mode", 1),
          Map.entry("schema_of_csv", 1),
          Map.entry("schema_of_json", 1),
          Map.entry("shuffle", 1),
          Map.entry("to_csv", 1),
          Map.entry("to_json", 1),
          Map.entry("try_make_timestamp", 6),
          Map.entry("try_variant_get", 2),
          Map.entry("variant_get", 2));

  private static final String VARIABLE = "namedlambdavariable()";
  private static final String IDENTITY = "lambdafunction(_, _)".replace("_", VARIABLE);
  private static final String NATURAL_ORDER =
      ("lambdafunction((IF(((_ IS NULL) AND (_ IS NULL)), 0, (IF((_ IS NULL), 1, (IF((_ IS NULL),"
              + " -1, (IF((_ < _), -1, (IF((_ > _), 1, 0)))))))))), _, _)")
          .replace("_", VARIABLE);
  private static final String SECONDS = "0.000000";
  private static final String PATTERN = "yyyy-MM-dd HH:mm:ss";

  private CallSpellings() {}

  static String nameOf(String function) {
    return IN_CAPITALS.contains(function)
        ? function.toUpperCase(Locale.ROOT)
        : RENAMED.getOrDefault(function, function);
  }

  static int argumentsShown(String function) {
    return SHOWN.getOrDefault(function, Integer.MAX_VALUE);
  }

  /** What shows for the optional arguments that a call with so many has left out. */
  static Array<String> defaults(String function, int given) {
    return switch (function) {
      case "current_time", "localtime" -> from(0, given, "6");
      case "ntile" -> from(0, given, "1");
      case "make_interval", "try_make_interval" ->
          from(0, given, "0", "0", "0", "0", "0", "0", SECONDS);
      case "make_dt_interval" -> from(0, given, "0", "0", "0", SECONDS);
      case "make_ym_interval" -> from(0, given, "0", "0");
      case "unix_timestamp", "to_unix_timestamp", "from_unixtime" ->
          from(0, given, "current_timestamp()", PATTERN);
      case "round", "bround" -> from(1, given, "0");
      case "listagg", "string_agg" -> from(1, given, "NULL");
      case "lag", "lead" -> from(1, given, "1", "NULL");
      case "mask" -> from(1, given, "X", "x", "n", "NULL");
      case "sentences" -> from(1, given, "", "");
      case "str_to_map" -> from(1, given, ",", ":");
      case "sort_array", "variant_strip_nulls" -> from(1, given, "true");
      case "array_sort" -> from(1, given, NATURAL_ORDER);
      case "substr", "substring" -> from(2, given, Integer.toString(Integer.MAX_VALUE));
      case "locate", "position", "percentile", "regexp_extract", "regexp_extract_all" ->
          from(2, given, "1");
      case "hmac" -> from(2, given, "SHA-256");
      case "regexp_instr" -> from(2, given, "0");
      case "split" -> from(2, given, "-1");
      case "replace" -> from(2, given, "");
      case "lpad", "rpad" -> from(2, given, " ");
      case "months_between" -> from(2, given, "true");
      case "percentile_approx", "approx_percentile" -> from(2, given, "10000");
      case "time_bucket" -> from(2, given, "TIMESTAMP '1970-01-01 00:00:00'");
      case "aes_encrypt" -> from(2, given, "GCM", "DEFAULT", "", "");
      case "aes_decrypt", "try_aes_decrypt" -> from(2, given, "GCM", "DEFAULT", "");
      case "instr", "regexp_replace" -> from(3, given, "1");
      case "overlay" -> from(3, given, "-1");
      case "aggregate", "reduce" -> from(3, given, IDENTITY);
      case "variant_set", "try_variant_set" -> from(3, given, "true");
      default -> Array.empty();
    };
  }

  private static Array<String> from(int firstOptional, int given, String... defaults) {
    return given < firstOptional ? Array.empty() : Array.of(defaults).drop(given - firstOptional);
  }
}
