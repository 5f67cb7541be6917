package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_STRINGS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;
import static dev.fixpoint.interop.sql.dialect.Uses.is;

import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions of strings that DuckDB and PostgreSQL spell alike, given their idioms. */
final class Texts {
  private static final int BASE_64_LINE = 76;

  private Texts() {}

  static void addTo(Spellings spellings, Idioms idioms) {
    Predicate<Use> scalarStrings =
        use -> use.arguments().forAll(each -> each.type().is(TypeKind.STRING));
    spellings
        .add("concat", arity(0), "''")
        .add("concat", first(TypeKind.BINARY), use -> use.each(" || ", hole -> hole))
        .add("concat_ws", use -> joined(use, idioms))
        .add("concat_ws", scalarStrings.and(arity(1).negate()), "concat_ws($*)")
        .add("length", ON_STRINGS, "CAST(length($1) AS $T)")
        .add("length octet_length", first(TypeKind.BINARY), "CAST(octet_length($1) AS $T)")
        .add("bit_length", ON_STRINGS, "CAST(bit_length($1) AS $T)")
        .add("substring", ON_STRINGS, Texts::substring)
        .add("left right repeat", ON_STRINGS, use -> use.name() + "($1, " + count(use, 1) + ")")
        .add("space", use -> "repeat(' ', " + count(use, 0) + ")")
        .add("lpad rpad", ON_STRINGS, Texts::padded)
        .add("trim ltrim rtrim", arity(1), "$F($1, ' ')")
        .add("trim ltrim rtrim", arity(2), "$F($2, $1)")
        .add("btrim", "trim($1, $2)")
        .add("replace translate", "$F($1, $2, $3)")
        .add("overlay", ON_STRINGS, Texts::overlay)
        .add("instr", arity(2), "CAST(strpos($1, $2) AS $T)")
        .add("locate", Texts::locate)
        .add("locate", arity(2).or(is(2, 1)), "CAST(strpos($2, $1) AS $T)")
        .add("find_in_set", use -> use.cast(findInSet(idioms)))
        .add("chr", "CASE WHEN $1 < 0 THEN '' ELSE chr(CAST($1 % 256 AS INTEGER)) END")
        .add("contains", ON_STRINGS, "strpos($1, $2) > 0")
        .add("startswith", ON_STRINGS, "starts_with($1, $2)")
        .add("ascii", "ascii($1)")
        .add("split_part", use -> splitPart(use, idioms))
        .add("substring_index", use -> substringIndex(use, idioms))
        .add("elt", giving(TypeKind.STRING), use -> elt(use, idioms))
        .add("md5", "md5($1)");
  }

  /** A count that may be negative in Spark, where that means none. */
  private static String count(Use use, int index) {
    String hole = "$" + (index + 1);
    return use.isAtLeast(index, 0)
        ? hole
        : "CASE WHEN " + hole + " < 0 THEN 0 ELSE " + hole + " END";
  }

  private static boolean hasText(Use use, int index) {
    return use.constant(index) instanceof String text && !text.isEmpty();
  }

  private static String joined(Use use, Idioms idioms) {
    StringBuilder all = new StringBuilder("ARRAY[CAST(NULL AS TEXT)]");
    for (int i = 1; i < use.size(); i++) {
      String hole = "$" + (i + 1);
      all.append(
          use.type(i).is(TypeKind.ARRAY)
              ? " || coalesce(CAST(" + hole + " AS TEXT[]), ARRAY[NULL])"
              : " || ARRAY[CAST(" + hole + " AS TEXT)]");
    }
    return idioms.join(all.toString(), "$1");
  }

  private static String padded(Use use) {
    String padded = use.name() + "($1, " + count(use, 1) + ", $3)";
    return hasText(use, 2)
        ? padded
        : "CASE WHEN $3 = '' THEN left($1, " + count(use, 1) + ") ELSE " + padded + " END";
  }

  /** Spark counts a negative start from the end, and a start before the text against the length. */
  private static String substring(Use use) {
    if (use.isAtLeast(1, 1)) {
      return use.size() == 2 ? "substr($1, $2)" : "substr($1, $2, " + count(use, 2) + ")";
    }
    String length = "CASE WHEN $2 < 0 THEN least(length($1) + $2, 0) ELSE 0 END + $3";
    return use.size() == 2
        ? "substr($1, " + start("$2") + ")"
        : "substr($1, "
            + start("$2")
            + ", CASE WHEN $3 <= 0 OR "
            + length
            + " < 0 THEN 0 ELSE "
            + length
            + " END)";
  }

  private static String start(String position) {
    return "CASE WHEN # < 0 THEN greatest(length($1) + #, 0) + 1 WHEN # = 0 THEN 1 ELSE # END"
        .replace("#", position);
  }

  private static String overlay(Use use) {
    String replaced =
        use.isAtLeast(3, 0)
            ? "$4"
            : use.constant(3) != null
                ? "length($2)"
                : "CASE WHEN $4 < 0 THEN length($2) ELSE $4 END";
    return use.isAtLeast(2, 1)
        ? "left($1, $3 - 1) || $2 || substr($1, $3 + " + replaced + ")"
        : "left($1, greatest($3, 1) - 1) || $2 || substr($1, "
            + start("($3 + " + replaced + ")")
            + ")";
  }

  private static String locate(Use use) {
    String found = "strpos(substr($2, $3), $1)";
    String special =
        use.isAtLeast(2, 1) && hasText(use, 0)
            ? ""
            : "WHEN $3 IS NULL THEN 0 WHEN $1 IS NULL OR $2 IS NULL THEN NULL WHEN $3 < 1 THEN 0 WHEN $1 = '' THEN 1 ";
    return use.cast(
        "CASE " + special + "WHEN " + found + " = 0 THEN 0 ELSE " + found + " + $3 - 1 END");
  }

  /** Counts the commas up to the item. */
  private static String findInSet(Idioms idioms) {
    String before = "left(',' || $2, strpos(',' || $2 || ',', ',' || $1 || ','))";
    return idioms.let(
        "_t",
        before,
        "CASE WHEN strpos($1, ',') > 0 THEN 0 * length(_t) ELSE length(_t) - length(replace(_t, ',', '')) END");
  }

  private static String splitPart(Use use, Idioms idioms) {
    String part = "split_part($1, $2, $3)";
    if (hasText(use, 1) && use.constant(2) instanceof Integer number && number != 0) {
      return part;
    }
    return "CASE WHEN $1 IS NULL OR $2 IS NULL OR $3 IS NULL THEN NULL WHEN $3 = 0 THEN "
        + idioms.fail("INVALID_INDEX_OF_ZERO", "$3", "TEXT")
        + " WHEN $2 <> '' THEN "
        + part
        + " WHEN $3 IN (1, -1) THEN $1 ELSE '' END";
  }

  private static @Nullable String substringIndex(Use use, Idioms idioms) {
    if (!(use.constant(1) instanceof String delimiter) || delimiter.isEmpty()) {
      return use.refuse("its delimiter is empty or not a constant");
    }
    if (is(2, 1).test(use)) {
      return "split_part($1, $2, 1)";
    }
    if (IntStream.range(1, delimiter.length())
        .anyMatch(i -> delimiter.startsWith(delimiter.substring(i)))) {
      return is(2, -1).test(use)
          ? "regexp_replace($1, "
              + use.string("(?s)^.*" + delimiter.replaceAll("\\p{Punct}", "\\\\$0"))
              + ", '')"
          : use.refuse("occurrences of its delimiter can overlap");
    }
    if (is(2, -1).test(use)) {
      return "split_part($1, $2, -1)";
    }
    String size = idioms.size("_p");
    String kept =
        "_p[(CASE WHEN $3 < 0 THEN greatest("
            + size
            + " + $3 + 1, 1) ELSE 1 END):(CASE WHEN $3 < 0 THEN "
            + size
            + " ELSE $3 END)]";
    return idioms.let("_p", idioms.split("$1", "$2"), idioms.join(kept, "$2"));
  }

  private static String elt(Use use, Idioms idioms) {
    return Array.range(1, use.size())
        .map(i -> " WHEN $1 = " + i + " THEN $" + (i + 1))
        .mkString(
            "CASE",
            "",
            " WHEN $1 IS NOT NULL THEN "
                + idioms.fail("INVALID_ARRAY_INDEX", "$1", "TEXT")
                + " END");
  }

  /** Breaks Base64 into lines, as Spark does. */
  static String inLines(String base64, Use use) {
    return "rtrim(regexp_replace("
        + base64
        + ", '(.{"
        + BASE_64_LINE
        + "})', "
        + use.string("\\1\r\n")
        + ", 'g'), "
        + use.string("\r\n")
        + ")";
  }

  /**
   * Each word of the argument in lower case, but for its first letter in title case. That letter's
   * lower case may be longer than one character.
   */
  static String capitalized(
      UnaryOperator<String> lowerCase, UnaryOperator<String> titleCase, Idioms idioms) {
    String first = "left(_e, 1)";
    String rest =
        "substr(" + lowerCase.apply("_e") + ", length(" + lowerCase.apply(first) + ") + 1)";
    return idioms.join(
        idioms.transform(idioms.split("$1", "' '"), titleCase.apply(first) + " || " + rest), "' '");
  }
}
