package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.name.Misspellings;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.command.PartitionSpec;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.unresolved.UnresolvedCast;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The partitions of one table: those of its rows, and those that were added without any. A
 * partition is the list of its values, in the order of the partition columns.
 */
final class Partitions {
  private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";
  private static final String ESCAPED = "\"#%'*/:=?\\{[]^\u007F";

  private final Table table;
  private final SessionCatalog catalog;
  private final QueryContext context;
  private final Array<Integer> positions;

  Partitions(Table table, SessionCatalog catalog, QueryContext context) {
    this.table = table;
    this.catalog = catalog;
    this.context = context;
    this.positions =
        table
            .partitionColumns()
            .map(name -> table.columns().indexWhere(column -> column.name().equals(name)));
  }

  List<@Nullable Object> ofRow(List<@Nullable Object> row) {
    List<@Nullable Object> values = new ArrayList<>();
    positions.forEach(position -> values.add(row.get(position)));
    return values;
  }

  /** The row, moved to another partition. */
  List<@Nullable Object> moved(List<@Nullable Object> row, List<@Nullable Object> partition) {
    List<@Nullable Object> copy = new ArrayList<>(row);
    positions.forEachWithIndex((position, i) -> copy.set(position, partition.get(i)));
    return copy;
  }

  Set<List<@Nullable Object>> all(Iterable<? extends List<@Nullable Object>> rows) {
    Set<List<@Nullable Object>> all = new LinkedHashSet<>(TableNotes.of(table).addedPartitions());
    rows.forEach(row -> all.add(ofRow(row)));
    return all;
  }

  /** Checks a specification, and gives the test for the partitions that it means. */
  Predicate<List<@Nullable Object>> matching(PartitionSpec spec) {
    ColumnPositions.requireDistinct(
        spec.terms().map(term -> term.column().last()), catalog, spec.span());
    Predicate<List<@Nullable Object>> all = partition -> true;
    for (PartitionSpec.Term term : spec.terms()) {
      int index = indexOf(term.column());
      if (term.value().isDefined()) {
        Object wanted = valueOf(term, index);
        all =
            all.and(
                partition ->
                    compares(partition.get(index), term.operator(), wanted, typeAt(index)));
      }
    }
    return all;
  }

  /** Whether a specification gives every partition column one value. */
  boolean isExact(PartitionSpec spec) {
    return spec.terms().count(term -> term.value().isDefined() && term.operator().equals("="))
        == positions.size();
  }

  /** The one partition that a specification must name. */
  List<@Nullable Object> exactly(PartitionSpec spec) {
    matching(spec);
    if (!isExact(spec)) {
      throw new SqlException(
          "INVALID_PARTITION_SPEC",
          "this needs a value for each of " + table.partitionColumns().mkString(", "),
          spec.span());
    }
    List<@Nullable Object> values = new ArrayList<>();
    spec.terms()
        .sortBy(term -> indexOf(term.column()))
        .forEachWithIndex((term, i) -> values.add(valueOf(term, i)));
    return values;
  }

  /** As a folder is named: {@code day=mon/hour=3}. */
  String nameOf(List<@Nullable Object> partition) {
    return table
        .partitionColumns()
        .zipWithIndex(
            (column, i) -> {
              Object value = partition.get(i);
              String text =
                  value == null
                      ? ""
                      : Casts.text(
                          value, typeAt(i), context.settings().getOrElse(Settings.DEFAULT));
              return escaped(column) + "=" + (text.isEmpty() ? NULL_VALUE : escaped(text));
            })
        .mkString("/");
  }

  private static String escaped(String text) {
    StringBuilder escaped = new StringBuilder();
    text.chars()
        .forEach(
            c ->
                escaped.append(
                    c < ' ' || ESCAPED.indexOf(c) >= 0 ? "%%%02X".formatted(c) : (char) c));
    return escaped.toString();
  }

  private static boolean compares(
      @Nullable Object value, String operator, @Nullable Object wanted, DataType type) {
    int order = type.compareNullsFirst(value, wanted);
    if (operator.equals("=") || value == null || wanted == null) {
      return operator.equals("=") && order == 0;
    }
    return switch (operator) {
      case "<" -> order < 0;
      case "<=" -> order <= 0;
      case ">" -> order > 0;
      case ">=" -> order >= 0;
      default -> order != 0;
    };
  }

  private int indexOf(Name column) {
    int index = table.partitionColumns().map(catalog::keyOf).indexOf(catalog.keyOf(column.last()));
    if (index < 0) {
      throw new SqlException(
          new Diagnostic(
                  "PARTITIONS_NOT_FOUND", "`" + column + "` is no partition column", column.span())
              .withSuggestions(Misspellings.closest(column.last(), table.partitionColumns())));
    }
    return index;
  }

  private DataType typeAt(int index) {
    return table.columns().get(positions.get(index)).type().inQueries();
  }

  /** The value as the column stores it, so that a CHAR is padded. */
  private @Nullable Object valueOf(PartitionSpec.Term term, int index) {
    Expression cast =
        new UnresolvedCast(term.value().get(), typeAt(index), false, term.column().span());
    Expression value =
        new Analyzer(catalog.settings())
            .analyzeExpression(cast, DataTypes.struct(), context)
            .expression();
    if (value.contains(Trait.SUBQUERY)) {
      throw new SqlException(
          "INVALID_PARTITION_VALUE", "a partition's value is a constant", term.column().span());
    }
    DataType declared = table.columns().get(positions.get(index)).type();
    return catalog.settings().coercion().assign(value, declared).getOrElse(value).constantValue();
  }
}
