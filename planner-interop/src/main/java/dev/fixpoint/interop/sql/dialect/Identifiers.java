package dev.fixpoint.interop.sql.dialect;

import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Quotes the names that need it. A word that one engine reserves is quoted in all. */
public final class Identifiers {
  private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");

  private static final Set<String> KEYWORDS =
      Set.of(
          """
          all analyse analyze and anti any array as asc asof asymmetric at authorization between
          bigint binary bit boolean both by call case cast char character check cluster coalesce
          collate collation column columns concurrently constraint create cross cube current
          current_catalog current_date current_path current_role current_schema current_time
          current_timestamp current_user dec decimal default deferrable desc describe distinct
          distribute div do else end escape except execute exists extract false fetch filter
          float for foreign freeze from full generated glob grant greatest group grouping
          grouping__id grouping_id groups having identifier ilike in initially inner inout int
          integer intersect interval into is isnull join json json_array json_arrayagg
          json_exists json_object json_objectagg json_query json_scalar json_serialize json_table
          json_value lambda lateral leading least left like limit localtime localtimestamp map
          merge_action minus national natural nchar none normalize not notnull null nullif
          numeric offset on only or order out outer overlaps overlay partition pivot pivot_longer
          pivot_wider placing position positional precision primary qualify range real recursive
          references regexp returning right rlike rollup row rows select semi session_user setof
          show similar smallint some sort sql stream struct substring summarize symmetric
          system_user table tablesample then time timestamp to trailing treat trim true try_cast
          unbounded union unique unknown unpack unpivot user using values varchar variadic
          verbose view when where window with xmlattributes xmlconcat xmlelement xmlexists
          xmlforest xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable
          """
              .split("\\s+"));

  private Identifiers() {}

  /** Null for a name that is empty or is not Unicode text. */
  public static @Nullable String quote(String name, String mark) {
    if (PLAIN.matcher(name).matches() && !KEYWORDS.contains(name)) {
      return name;
    }
    return name.isEmpty() || name.indexOf(0) >= 0 || !isWellFormed(name)
        ? null
        : mark + name.replace(mark, mark + mark) + mark;
  }

  /** Half a surrogate pair would turn into a question mark on its way to the engine. */
  static boolean isWellFormed(String text) {
    return text.codePoints().noneMatch(each -> Character.getType(each) == Character.SURROGATE);
  }
}
