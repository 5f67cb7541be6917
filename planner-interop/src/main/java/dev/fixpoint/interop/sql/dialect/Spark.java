package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.arity;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.interop.jdbc.StoredName;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spark SQL. A built-in function keeps its name, unless its call in a plan is not as written. */
public final class Spark {
  public static final Dialect DIALECT =
      new Dialect(
          "spark",
          EnumSet.of(
              Feature.SEMI_JOIN,
              Feature.LATERAL_VIEW,
              Feature.MAPS_AS_KEYS,
              Feature.FULL_JOIN_WITHOUT_KEY,
              Feature.RECURSION_LEVEL,
              Feature.NULLS_LEAST,
              Feature.SPARK_WRITES,
              Feature.READ_OPTIONS),
          SparkValues::identifier,
          Spark::tableName,
          SparkValues::typeName,
          SparkValues::literal,
          spellings());

  private Spark() {}

  /** The schema stays: a bare name could mean a temporary view, or a table of another schema. */
  private static Array<String> tableName(Table table) {
    TableName name = StoredName.of(table);
    return name.parts().drop(name.catalog().equals(TableName.DEFAULT_CATALOG) ? 1 : 0);
  }

  private static Spellings spellings() {
    Spellings spellings = Common.spellings().orElse(Spark::builtin);
    Common.addEquality(spellings, use -> true);
    Common.addLike(spellings, Spark::escape);
    addAggregates(spellings);
    return spellings
        .add("< <= > >= + - * / % & | ^", "$1 $F $2")
        .add("div", "$1 DIV $2")
        .add("~", "~$1")
        .add("negative", "-$1")
        .add("between", "$1 BETWEEN $2 AND $3")
        .add("ilike", use -> Fields.concat("$1 ILIKE $2", escape(use)))
        .add("extract", use -> "extract(" + use.keyword(0) + " FROM $2)")
        .add("timestampadd timestampdiff", Spark::withUnit)
        .add("trim ltrim rtrim", arity(2), Spark::trim)
        .add("array", use -> use.size() == 0 ? use.cast("array()") : "array($*)")
        .add("map", use -> use.size() == 0 ? use.cast("map()") : "map($*)")
        .add("struct", Spark::struct)
        .add("field field_of_each", Spark::field)
        .add("element value", "$1[$2]")
        // The table itself pads a CHAR and checks its length.
        .add("store", use -> use.type(0).equals(use.type()) ? "$1" : use.cast("$1"))
        .add("not_null_violation", "CAST(raise_error(concat($1, ' cannot be NULL')) AS $T)")
        .add("explode posexplode inline stack range json_tuple", "$F($*)")
        .add(Constructs.CAST, "CAST($1 AS $T)")
        .add(Constructs.TRY_CAST, "TRY_CAST($1 AS $T)")
        .add(Constructs.SORT_KEY, "$1")
        .add(Constructs.RANGE_OFFSET, "$2")
        .add(Constructs.LAMBDA, use -> use.size() == 2 ? "$2 -> $1" : "($2*) -> $1")
        .add(Constructs.LAMBDA, arity(1), "$1")
        .add(Constructs.BARRIER_CONDITION, "monotonically_increasing_id() >= 0")
        .add(Constructs.APPLY, "transform(array($1), $2)[0]")
        .add(Constructs.NO_COLUMNS, "* EXCEPT ($1)");
  }

  private static void addAggregates(Spellings spellings) {
    spellings
        .add("count", Common::countsRows, "count{*}")
        .add("listagg", use -> "listagg{$*" + use.ordering(") WITHIN GROUP (", "") + "}")
        .add("percentile_cont percentile_disc", "$F{$2) WITHIN GROUP (ORDER BY $1}")
        .add("percentile_cont_desc", "percentile_cont{$2) WITHIN GROUP (ORDER BY $1 DESC}")
        .add("percentile_disc_desc", "percentile_disc{$2) WITHIN GROUP (ORDER BY $1 DESC}")
        .add("mode", "mode{) WITHIN GROUP (ORDER BY $1}")
        .add("mode_desc", "mode{) WITHIN GROUP (ORDER BY $1 DESC}")
        .add(
            "lead lag",
            arity(4),
            use -> use.treatingNulls("IGNORE NULLS", use.name() + "{$1, $2, $3}"))
        .add("nth_value", arity(3), use -> use.treatingNulls("IGNORE NULLS", "nth_value{$1, $2}"));
    for (String name : List.of("collect_list", "collect_set", "collect_union")) {
      spellings.add(name + "_with_nulls", use -> use.treatingNulls("RESPECT NULLS", name + "{$1}"));
    }
  }

  private static @Nullable String builtin(Use use) {
    if (!use.key().matches("\\w+") || Builtins.table().lookup(use.name()).isEmpty()) {
      return null;
    }
    return use.name() + (use.isAggregating() ? "{$*}" : "($*)");
  }

  private static @Nullable String escape(Use use) {
    if (use.size() == 2) {
      return "";
    }
    return use.constant(2) instanceof String escape ? " ESCAPE " + use.string(escape) : null;
  }

  private static @Nullable String withUnit(Use use) {
    return use.keyword(0).matches("[A-Z]+")
        ? use.name() + "(" + use.keyword(0) + ", $2, $3)"
        : null;
  }

  private static String trim(Use use) {
    String side = Map.of("ltrim", "LEADING", "rtrim", "TRAILING").getOrDefault(use.name(), "BOTH");
    return "trim(" + side + " $1 FROM $2)";
  }

  private static String struct(Use use) {
    return ((StructType) use.type())
        .fields()
        .zipWithIndex((field, i) -> use.string(field.name()) + ", $" + (i + 1))
        .mkString("named_struct(", ", ", ")");
  }

  private static @Nullable String field(Use use) {
    String name = Fields.uniqueName(use);
    if (name == null) {
      return null;
    }
    return use.type(0) instanceof ArrayType
        ? "($1)." + use.identifier(name)
        : "$1[" + use.string(name) + "]";
  }
}
