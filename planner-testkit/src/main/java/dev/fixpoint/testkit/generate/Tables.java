package dev.fixpoint.testkit.generate;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.compare.rows.NearValues;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.rows.TypeValues;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.CharType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Generates schemas and their rows. */
final class Tables {
  private static final Array<String> TABLE_NAMES = Array.of("t", "u", "v");
  private static final Array<String> COLUMN_NAMES = Array.of("a", "b", "c", "d");

  private final Vocabulary vocabulary;
  private final Dice dice;
  private final Array<Literal> constants;
  private final int edgePercent;
  private final int nullPercent;
  private final int commonValues;
  private final Map<DataType, Object> lastEdges = new HashMap<>();

  /**
   * The tables that one instance fills are alike in how hostile and how varied their values are.
   * Some values are the constants, or next to them.
   */
  Tables(Vocabulary vocabulary, Dice dice, Array<Literal> constants) {
    this.vocabulary = vocabulary;
    this.dice = dice;
    this.constants = constants;
    this.edgePercent = dice.oneOf(0, 0, 15, 50);
    this.nullPercent = dice.oneOf(5, 20, 20, 40);
    this.commonValues = dice.oneOf(2, 3, 3, Integer.MAX_VALUE, Integer.MAX_VALUE);
  }

  /** Empty tables that share a few types, so that their columns can be compared. */
  static Array<Table> schema(Vocabulary vocabulary, Dice dice) {
    Supplier<DataType> anyType =
        () -> declared(dice.weighted(vocabulary.domains(), Domain::weight).type(), dice);
    DataType main =
        dice.percent(vocabulary.favourites().words().isEmpty() ? 55 : 35)
            ? DataTypes.INT
            : anyType.get();
    Array<DataType> palette = Array.of(main, main, anyType.get(), anyType.get());
    return TABLE_NAMES.map(name -> table(name, palette, new Dice(dice)));
  }

  /** An empty table with a map column of each type. */
  static Table withMaps() {
    Array<DataType> types = Domain.MAPS.append(DataTypes.INT).append(DataTypes.STRING);
    return Table.of(TableName.of("maps"), COLUMN_NAMES.zipWith(types, TableColumn::of));
  }

  private static DataType declared(DataType type, Dice dice) {
    return type.equals(DataTypes.STRING) && dice.percent(20)
        ? new CharType(dice.oneOf(2, 3, 10), dice.percent(65))
        : type;
  }

  private static Table table(String name, Array<DataType> palette, Dice dice) {
    Array<String> names = COLUMN_NAMES.take(dice.oneOf(1, 2, 2, 2, 3, 3, 4));
    Array<TableColumn> columns =
        names
            .zipWithIndex(
                (column, i) -> TableColumn.of(column, i == 0 ? palette.head() : dice.pick(palette)))
            .map(column -> dice.percent(25) ? column.notNull() : column);
    Table table = Table.of(TableName.of(name), columns);
    return dice.percent(35) ? table.withUniqueKey(names.take(dice.oneOf(1, 1, 2))) : table;
  }

  /**
   * A few rows. Some repeat an earlier one in all or most columns, which skews groups and joins.
   */
  Table fill(Table table) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int count = dice.oneOf(0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 7); count > 0; count--) {
      List<@Nullable Object> row = row(table, edgePercent);
      if (!rows.isEmpty() && dice.percent(30)) {
        List<@Nullable Object> model = rows.get(dice.below(rows.size()));
        int differing = dice.below(2 * row.size());
        for (int i = 0; i < row.size(); i++) {
          row.set(i, i == differing ? row.get(i) : model.get(i));
        }
      }
      rows.add(row);
    }
    return table.withRows(PlanTables.allowedRows(table, rows));
  }

  List<List<@Nullable Object>> hostileRows(Table table, int count) {
    return PlanTables.allowedRows(table, Array.fill(count, () -> row(table, 60)));
  }

  private List<@Nullable Object> row(Table table, int edges) {
    List<@Nullable Object> row = new ArrayList<>();
    for (TableColumn column : table.columns()) {
      boolean isNull = column.isNullable() && dice.percent(nullPercent);
      row.add(
          isNull
              ? null
              : TypeValues.stored(value(column.type().inQueries(), edges), column.type()));
    }
    return row;
  }

  /** Null only if no value of the type is known. */
  private @Nullable Object value(DataType type, int edges) {
    if (!constants.isEmpty() && dice.percent(30)) {
      Array<Object> near = NearValues.of(dice.pick(constants), type);
      if (!near.isEmpty()) {
        return dice.percent(45) ? near.head() : dice.pick(near);
      }
    }
    TypeValues values = vocabulary.valuesOf(type);
    if (values.common().isEmpty()) {
      return null;
    }
    return dice.percent(edges) ? edge(type, values) : dice.pick(values.common().take(commonValues));
  }

  /** Often the neighbor of the edge before it, since rounding and lossy casts merge such pairs. */
  private Object edge(DataType type, TypeValues values) {
    Object last = lastEdges.remove(type);
    Array<Object> neighbors = last == null ? Array.empty() : NearValues.neighbors(last, type);
    if (!neighbors.isEmpty() && dice.percent(50)) {
      return dice.pick(neighbors);
    }
    Object edge = dice.pick(values.edges());
    lastEdges.put(type, edge);
    return edge;
  }
}
