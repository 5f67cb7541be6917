package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.is;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.interop.sql.regex.EngineRegex;
import dev.fixpoint.interop.sql.regex.Flavor;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.TypeKind;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions of regular expressions, in DuckDB and PostgreSQL. */
final class Regexes {
  /** The blocks that hold combining marks. Java takes those for parts of a word. */
  private static final String MARKS =
      "[\\u0300-\\u036f\\u0483-\\u0489\\u0591-\\u1dff\\u20d0-\\u20ff\\u2cef-\\u2dff\\u302a-\\u302d\\u3099\\u309a\\ua66f-\\uabed\\ufb1e\\ufe00-\\ufe2f\\U000101fd-\\U0001e94a\\U000e0100-\\U000e01ef]";

  /** For the first match, a fixed text before it and any text after it may as well be read. */
  private static final Pattern LOOKS_AROUND =
      Pattern.compile(
          "(?:\\(\\?<=([^()|*+?{]+)\\))?((?:[^(|]|\\((?!\\?))+?)(?:\\(\\?=([^()|]+)\\))?");

  private static final int LONGEST_REWRITTEN = 200;

  private static final Pattern LONE_RUN =
      Pattern.compile("\\A(\\[[^\\[\\]]+]|\\\\[sSdDwW]|[^\\\\\\[()|^$])\\*(\\$?)\\z");
  private static final String WORD_BEYOND_ASCII = "[^\\x00-\\x7f\\PL]|[^0-9\\P{Nd}]|\\p{Mn}";

  /**
   * A spelling, given the text to search, the hole of the pattern, and what else is known of it.
   */
  private interface Search {
    @Nullable String template(String text, String pattern, EngineRegex regex);
  }

  private final Idioms idioms;
  private final boolean isPostgres;

  private Regexes(Idioms idioms) {
    this.idioms = idioms;
    this.isPostgres = idioms.flavor() == Flavor.POSTGRES;
  }

  static void addTo(Spellings spellings, Idioms idioms) {
    Regexes regexes = new Regexes(idioms);
    spellings
        .add("rlike", regexes::test)
        .add("regexp_extract", use -> regexes.extract(use, use.constant(2)))
        .add("regexp_substr", use -> Fields.concat("nullif(", regexes.extract(use, 0), ", '')"))
        .add("regexp_extract_all", regexes::extractAll)
        .add("regexp_count", regexes::count)
        .add("regexp_replace", is(3, 1), regexes::replace)
        .add("split", regexes::split);
  }

  /** An index can serve PostgreSQL's operator. */
  private @Nullable String test(Use use) {
    return search(
        use,
        use.constant(1),
        EngineRegex.Need.EXISTENCE,
        (text, pattern, regex) ->
            isPostgres ? text + " ~ " + pattern : idioms.matches(text, pattern));
  }

  private @Nullable String extract(Use use, @Nullable Object group) {
    if (!(group instanceof Integer number)) {
      return use.refuse("its group is not a constant");
    }
    String source = use.constant(1) instanceof String text ? text : null;
    Matcher around =
        LOOKS_AROUND.matcher(source == null || source.length() > LONGEST_REWRITTEN ? "" : source);
    if (number >= 0 && around.matches() && (around.group(1) != null || around.group(3) != null)) {
      return extract(
          use,
          Objects.toString(around.group(1), "")
              + "("
              + around.group(2)
              + ")"
              + Objects.toString(around.group(3), ""),
          number + 1);
    }
    return extract(use, source, number);
  }

  private @Nullable String extract(Use use, @Nullable String source, int number) {
    // RE2's whole match would include the line end before which `$` holds.
    boolean needsGroup =
        number == 0 && !isPostgres && source != null && source.matches("(?s)[^|]*[^\\\\|]\\$");
    return search(
        use,
        source != null && needsGroup
            ? "(" + source.substring(0, source.length() - 1) + ")$"
            : source,
        EngineRegex.Need.FIRST_MATCH,
        (text, pattern, regex) -> {
          Integer found = regex.group(needsGroup ? 1 : number);
          if (found == null) {
            return use.refuse("the engine has no group " + number + " of its pattern");
          }
          return isPostgres
              ? "coalesce(regexp_substr("
                  + text
                  + ", "
                  + pattern
                  + ", 1, 1, '', "
                  + found
                  + "), left($1, 0))"
              : "regexp_extract(" + text + ", " + pattern + ", " + found + ")";
        });
  }

  private @Nullable String extractAll(Use use) {
    return search(
        use,
        use.constant(1),
        EngineRegex.Need.ALL_MATCHES,
        (text, pattern, regex) -> {
          Integer group = use.constant(2) instanceof Integer number ? regex.group(number) : null;
          if (group == null) {
            return use.refuse("its group is not a constant that the engine has");
          }
          String all =
              isPostgres
                  ? "CASE WHEN $1 IS NOT NULL THEN ARRAY(SELECT _m["
                      + (group + 1)
                      + "] FROM regexp_matches("
                      + text
                      + ", "
                      + use.string("(" + regex.text() + ")")
                      + ", 'g') AS _u(_m)) END"
                  : "regexp_extract_all(" + text + ", " + pattern + ", " + group + ")";
          return group == 0 ? all : idioms.transform(all, "coalesce(_e, '')");
        });
  }

  private @Nullable String count(Use use) {
    return search(
        use,
        use.constant(1),
        EngineRegex.Need.ALL_MATCHES,
        (text, pattern, regex) ->
            isPostgres
                ? "regexp_count(" + text + ", " + pattern + ")"
                : use.cast("len(regexp_extract_all(" + text + ", " + pattern + "))"));
  }

  private @Nullable String replace(Use use) {
    // Replacing an empty match by nothing changes nothing, so a lone run may as well be non-empty.
    Object searched =
        "".equals(use.constant(2)) && use.constant(1) instanceof String text
            ? LONE_RUN.matcher(text).replaceFirst("$1+$2")
            : use.constant(1);
    return search(
        use,
        searched,
        EngineRegex.Need.ALL_MATCHES,
        (text, pattern, regex) -> {
          String replacement =
              use.constant(2) instanceof String source
                  ? regex.replacement(source, idioms.flavor())
                  : null;
          return replacement == null
              ? use.refuse("its replacement is not a constant that names only groups from 1 to 9")
              : "regexp_replace("
                  + text
                  + ", "
                  + pattern
                  + ", "
                  + use.string(replacement)
                  + ", 'g')";
        });
  }

  private @Nullable String split(Use use) {
    if (!(use.constant(2) instanceof Integer limit)) {
      return use.refuse("its limit is not a constant");
    }
    if (limit <= 0 && "".equals(use.constant(1))) {
      return isPostgres ? "regexp_split_to_array($1, '')" : "string_split($1, '')";
    }
    return search(
        use,
        use.constant(1),
        EngineRegex.Need.ALL_MATCHES,
        (text, pattern, regex) -> {
          if (!regex.lineEnds().isEmpty()
              || regex.hasOwnBoundary()
              || Pattern.compile((String) requireNonNull(use.constant(1))).matcher("").find()
              || regex.text().matches("(?s)(.*[^\\[\\\\])?\\^.*")) {
            return use.refuse("its pattern has an anchor");
          }
          String parts =
              (isPostgres ? "regexp_split_to_array(" : "string_split_regex(")
                  + text
                  + ", "
                  + pattern
                  + ")";
          return limit <= 0 ? parts : limited(use, parts, regex, limit);
        });
  }

  /** The parts from the last one on are put together again. */
  private @Nullable String limited(Use use, String parts, EngineRegex regex, int limit) {
    if (!regex.text().matches("(?s)([^\\\\^$.|?*+()\\[{]|\\\\\\p{Punct})+")) {
      return use.refuse("it has a limit, and its pattern is more than plain text");
    }
    String delimiter = use.string(regex.text().replaceAll("\\\\(.)", "$1"));
    String rest = idioms.join("_p[" + limit + ":]", delimiter);
    return idioms.let(
        "_p",
        parts,
        "CASE WHEN "
            + idioms.size("_p")
            + " > "
            + limit
            + " THEN _p[1:"
            + (limit - 1)
            + "] || ARRAY["
            + rest
            + "] ELSE _p END");
  }

  private @Nullable String search(
      Use use, @Nullable Object source, EngineRegex.Need need, Search search) {
    if (!(source instanceof String java)) {
      return use.refuse("its pattern is not a constant");
    }
    EngineRegex regex = EngineRegex.of(java, idioms.flavor(), need, use::refuse);
    if (regex == null) {
      return null;
    }
    String pattern = use.string(regex.text());
    if (!regex.hasOwnBoundary()) {
      return search.template("$1", pattern, regex);
    }
    // ICU takes the same letters and digits for words as Java. RE2 takes only those of ASCII.
    String found = search.template(isPostgres ? "$1 COLLATE \"und-x-icu\"" : "$1", pattern, regex);
    if (found == null) {
      return null;
    }
    String differs = idioms.matches("$1", use.string(isPostgres ? MARKS : WORD_BEYOND_ASCII));
    boolean isCollated = isPostgres && use.type().contains(TypeKind.STRING);
    return idioms.unless(
        differs,
        "a word boundary in this text",
        "$1",
        use.typeName(use.type()),
        isCollated ? "(" + found + ") COLLATE \"C\"" : found);
  }
}
