package dev.fixpoint.interop.sql.dialect;

import dev.fixpoint.interop.sql.regex.Flavor;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code get_json_object} with a path of names and indexes, in DuckDB and PostgreSQL. */
final class JsonPaths {
  private static final Pattern STEP =
      Pattern.compile("\\.([^.\\[\\s*][^.\\[]*)|\\['([^'*]+)']|\\[(\\d{1,9})]");

  /** Without an object or array in it, a text has nothing for a step to find. */
  private static final String MAY_HOLD_VALUES = "^\\s*[\\[{][^\\]}]*[\\]}]";

  /** What DuckDB's reader takes, and Spark's does not. */
  private static final String LIBERTIES = ",\\s*[\\]}]|[\\[:,]\\s*-?(NaN|Inf)";

  /** Spark prints an object or array anew, in which escapes and some numbers would change. */
  private static final String PRINTED_OTHERWISE =
      "\\\\|[\\[:,]\\s*(-0[^.]|-?([0-9.]+[eE]|[0-9]{8,}[.]|0[.]000|[0-9]+[.]([0-9]+0[^0-9]|[0-9]{9})))";

  private JsonPaths() {}

  static void addTo(Spellings spellings, Idioms idioms) {
    spellings.add("get_json_object", use -> select(use, idioms));
  }

  /** The engine fails on an object or array that is malformed, or has Spark's single quotes. */
  private static @Nullable String select(Use use, Idioms idioms) {
    if (!(use.constant(1) instanceof String path) || !path.startsWith("$") || path.length() == 1) {
      return use.refuse("its path is not a constant that names a part");
    }
    boolean isPostgres = idioms.flavor() == Flavor.POSTGRES;
    String json =
        "CAST(CASE WHEN "
            + idioms.matches("$1", use.string(MAY_HOLD_VALUES))
            + " THEN $1 END AS JSON)";
    Matcher step = STEP.matcher(path);
    boolean endsInIndex = false;
    for (int at = 1; at < path.length(); at = step.end()) {
      if (!step.region(at, path.length()).lookingAt() || step.group().matches("(?s).*[\"\\\\].*")) {
        return use.refuse("its path has more than names and indexes");
      }
      String name = step.group(1) == null ? step.group(2) : step.group(1);
      endsInIndex = name == null;
      if (!isPostgres) {
        json =
            "json_extract("
                + json
                + ", "
                + use.string(name == null ? "$" + step.group() : "$.\"" + name + "\"")
                + ")";
      } else if (name == null) {
        json = "(" + json + " -> " + Integer.parseInt(step.group(3)) + ")";
      } else {
        // Of members with one name, Spark takes the first, and PostgreSQL's operator the last.
        json =
            idioms.let(
                "_j",
                json,
                "(SELECT _m FROM json_each(CASE WHEN json_typeof(_j) = 'object' THEN _j END) AS _u(_k, _m) WHERE _k = "
                    + use.string(name)
                    + " AND json_typeof(_m) <> 'null' LIMIT 1)");
      }
    }
    String found = idioms.let("_t", "CAST(" + json + " AS TEXT)", asText(use, idioms, endsInIndex));
    return isPostgres
        ? found
        : idioms.unless(
            idioms.matches("$1", use.string(LIBERTIES)),
            "JSON that may be malformed",
            "$1",
            "TEXT",
            found);
  }

  private static String asText(Use use, Idioms idioms, boolean endsInIndex) {
    String string =
        idioms.flavor() == Flavor.POSTGRES
            ? "CAST(_t AS JSON) #>> ARRAY[]::TEXT[]"
            : "json_extract_string(_t, '$')";
    String compact =
        "regexp_replace(_t, "
            + use.string("(\"[^\"]*\")|\\s+")
            + ", "
            + use.string("\\1")
            + ", 'g')";
    return "CASE WHEN _t = 'null' THEN "
        + (endsInIndex ? "_t" : "NULL")
        + " WHEN left(_t, 1) = '\"' THEN "
        + string
        + " WHEN _t = '-0' THEN '0' WHEN "
        + idioms.matches("_t", "'^(-?[0-9]+|true|false)$'")
        + " THEN _t"
        + " WHEN left(_t, 1) IN ('[', '{') THEN "
        + idioms.unless(
            idioms.matches("_t", use.string(PRINTED_OTHERWISE)),
            "printing this JSON",
            "_t",
            "TEXT",
            compact)
        + " ELSE "
        + FloatText.of("CAST(_t AS DOUBLE PRECISION)", use)
        + " END";
  }
}
