package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_ARRAYS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_ARRAYS_OF_SCALARS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_MAPS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.is;
import static dev.fixpoint.interop.sql.dialect.Uses.second;

import dev.fixpoint.expr.Lambda;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.TypeFamilies;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Arrays, maps and structs in DuckDB. It sorts a NULL inside them last, and Spark first. */
final class DuckDbCollections {
  private DuckDbCollections() {}

  static void addTo(Spellings spellings) {
    addArrays(spellings);
    Predicate<Use> nested =
        first(type -> TypeFamilies.isNested(type) && !type.contains(TypeKind.MAP));
    spellings
        .add(
            "=",
            nested,
            "CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN $1 IS NOT DISTINCT FROM $2 END")
        .add(
            Constructs.SORT_KEY,
            DuckDbCollections::hasSortKey,
            use -> sortKey("$1", use.type(0), use))
        .add(
            "sort_array array_sort",
            use -> use.type(0) instanceof ArrayType array && hasSortKey(array.element()),
            DuckDbCollections::sorted)
        .add("<=>", nested, "$1 IS NOT DISTINCT FROM $2")
        .add(
            "struct", use -> Fields.areDistinct((StructType) use.type()), DuckDbCollections::struct)
        .add("field", use -> use.withString("struct_extract($1, ", Fields.uniqueName(use), ")"))
        .add(
            "field_of_each",
            use ->
                use.withString(
                    "list_transform($1, lambda _v: struct_extract(_v, ",
                    Fields.uniqueName(use),
                    "))"))
        .add("map", DuckDbCollections::map)
        .add("value", second(Uses::isScalar), "map_extract_value($1, $2)")
        .add("size", ON_MAPS, "CAST(cardinality($1) AS $T)")
        .add("map_keys map_values", "$F($1)")
        .add("map_contains_key", second(Uses::isScalar), "list_contains(map_keys($1), $2)")
        .add("explode", ON_ARRAYS, "(SELECT unnest($1))")
        .add("explode", ON_MAPS, "(SELECT unnest(map_keys($1)), unnest(map_values($1)))")
        .add(
            "posexplode", ON_ARRAYS, "(SELECT CAST(unnest(range(len($1))) AS INTEGER), unnest($1))")
        .add(
            "inline",
            use ->
                ((StructType) use.type())
                    .fields()
                    .map(
                        field ->
                            "unnest(list_transform($1, lambda _v: struct_extract(_v, "
                                + use.string(field.name())
                                + ")))")
                    .mkString("(SELECT ", ", ", ")"));
  }

  private static void addArrays(Spellings spellings) {
    Predicate<Use> byElement =
        ON_ARRAYS.and(use -> ((Lambda) use.arguments().get(1)).parameters().size() == 1);
    String outOfRange = " THEN error('INVALID_ARRAY_INDEX') ELSE ";
    spellings
        .add("array", use -> use.size() == 0 ? use.cast("[]") : "[$*]")
        .add("size array_size", ON_ARRAYS, "CAST(len($1) AS $T)")
        .add(
            "element",
            "CASE WHEN $1 IS NOT NULL AND ($2 < 0 OR $2 >= len($1))"
                + outOfRange
                + "list_extract($1, CAST($2 AS BIGINT) + 1) END")
        .add("get", "list_extract($1, CASE WHEN $2 >= 0 THEN CAST($2 AS BIGINT) + 1 END)")
        .add(
            "element_at",
            "CASE WHEN $1 IS NOT NULL AND ($2 = 0 OR abs($2) > len($1))"
                + outOfRange
                + "list_extract($1, $2) END")
        .add(
            "try_element_at",
            "CASE WHEN $1 IS NOT NULL AND $2 = 0" + outOfRange + "list_extract($1, $2) END")
        .add(
            "array_contains",
            ON_ARRAYS_OF_SCALARS,
            "list_contains($1, $2) OR CASE WHEN list_count($1) = len($1) THEN FALSE END")
        .add("array_compact", "list_filter($1, lambda _v: _v IS NOT NULL)")
        .add("flatten", "CASE WHEN list_count($1) = len($1) THEN flatten($1) END")
        .add("reverse", ON_ARRAYS, "list_reverse($1)")
        .add("array_min", ON_ARRAYS_OF_SCALARS, "list_min($1)")
        .add("array_max", ON_ARRAYS_OF_SCALARS, "list_max($1)")
        .add(
            "sort_array",
            ON_ARRAYS_OF_SCALARS.and(is(1, true)),
            "list_sort($1, 'ASC', 'NULLS FIRST')")
        .add(
            "sort_array",
            ON_ARRAYS_OF_SCALARS.and(is(1, false)),
            "list_sort($1, 'DESC', 'NULLS LAST')")
        .add("array_sort", ON_ARRAYS_OF_SCALARS.and(arity(1)), "list_sort($1, 'ASC', 'NULLS LAST')")
        .add("transform", byElement, "list_transform($1, $2)")
        .add("filter", byElement, "list_filter($1, $2)");
  }

  private static String struct(Use use) {
    return ((StructType) use.type())
        .fields()
        .zipWithIndex((field, i) -> use.identifier(field.name()) + " := $" + (i + 1))
        .mkString("struct_pack(", ", ", ")");
  }

  private static String map(Use use) {
    IntFunction<String> everyOther =
        first -> Array.rangeBy(first, use.size() + 1, 2).map(i -> "$" + i).mkString("[", ", ", "]");
    return use.size() == 0
        ? use.cast("map()")
        : "map(" + everyOther.apply(1) + ", " + everyOther.apply(2) + ")";
  }

  static boolean hasSortKey(Use use) {
    return hasSortKey(use.type(0));
  }

  private static boolean hasSortKey(DataType type) {
    return type instanceof StructType struct
        ? Fields.areDistinct(struct) && struct.fields().forAll(field -> Uses.isScalar(field.type()))
        : type instanceof ArrayType array && Uses.isScalar(array.element());
  }

  /** Each part is preceded by whether it has a value, which puts NULL first. */
  static String sortKey(String value, DataType type, Use use) {
    if (!(type instanceof StructType struct)) {
      return "list_transform(" + value + ", lambda _v: row(_v IS NOT NULL, _v))";
    }
    return struct
        .fields()
        .map(field -> "struct_extract(" + value + ", " + use.string(field.name()) + ")")
        .map(field -> field + " IS NOT NULL, " + field)
        .mkString("CASE WHEN " + value + " IS NOT NULL THEN row(", ", ", ") END");
  }

  /**
   * {@code sort_array} takes a NULL element for the least, and {@code array_sort} for the greatest.
   */
  private static @Nullable String sorted(Use use) {
    Object isAscending = use.size() == 1 ? (Object) true : use.constant(1);
    String keyed =
        "struct_pack(n := _e IS "
            + (use.name().equals("sort_array") ? "NOT " : "")
            + "NULL, k := "
            + sortKey("_e", ((ArrayType) use.type(0)).element(), use)
            + ", v := _e)";
    return isAscending instanceof Boolean ascending
        ? "list_transform(list_sort(list_transform($1, lambda _e: "
            + keyed
            + "), "
            + (ascending ? "'ASC'" : "'DESC'")
            + "), lambda _e: struct_extract(_e, 'v'))"
        : null;
  }
}
