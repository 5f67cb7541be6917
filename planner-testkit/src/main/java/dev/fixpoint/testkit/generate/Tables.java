package dev.fixpoint.testkit.generate;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Generates schemas and their rows. */
final class Tables {
  private static final Array<String> TABLE_NAMES = Array.of("t", "u", "v");
  private static final Array<String> COLUMN_NAMES = Array.of("a", "b", "c", "d");

  private final Vocabulary vocabulary;
  private final Dice dice;
  private final int edgePercent;
  private final int nullPercent;
  private final int commonValues;
  private final List<Literal> constants = new ArrayList<>();

  /**
   * The tables that one instance fills are alike in how hostile and how varied their values are.
   */
  Tables(Vocabulary vocabulary, Dice dice) {
    this.vocabulary = vocabulary;
    this.dice = dice;
    this.edgePercent = dice.oneOf(0, 0, 15, 50);
    this.nullPercent = dice.oneOf(5, 20, 20, 40);
    this.commonValues = dice.oneOf(2, 3, 3, Integer.MAX_VALUE, Integer.MAX_VALUE);
  }

  /** Empty tables that share a few types, so that their columns can be compared. */
  static Array<Table> schema(Vocabulary vocabulary, Dice dice) {
    Supplier<DataType> anyType = () -> dice.weighted(vocabulary.domains(), Domain::weight).type();
    DataType main = dice.percent(55) ? DataTypes.INT : anyType.get();
    Array<DataType> palette = Array.of(main, main, anyType.get(), anyType.get());
    return TABLE_NAMES.map(name -> table(name, palette, new Dice(dice)));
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
   * The plan with new rows in every table that it reads. Some values are its own constants, or next
   * to them.
   */
  LogicalPlan fill(LogicalPlan plan) {
    for (Expression root : PlanTables.nodes(plan).flatMap(LogicalPlan::expressions)) {
      root.collect(Literal.class).forEach(constants::add);
    }
    return PlanTables.replace(plan, this::fill);
  }

  Table fill(Table table) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int attempts = dice.oneOf(0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5); attempts > 0; attempts--) {
      rows.add(
          !rows.isEmpty() && dice.percent(15) ? rows.get(dice.below(rows.size())) : row(table));
      if (!PlanTables.keepsPromises(table.withRows(rows))) {
        rows.remove(rows.size() - 1);
      }
    }
    return table.withRows(List.copyOf(rows));
  }

  private List<@Nullable Object> row(Table table) {
    List<@Nullable Object> row = new ArrayList<>();
    for (TableColumn column : table.columns()) {
      row.add(column.isNullable() && dice.percent(nullPercent) ? null : value(column.type()));
    }
    return Collections.unmodifiableList(row);
  }

  /** A constant as a value of the type, or a whole number beside it; null if there is none. */
  private @Nullable Object near(Literal constant, DataType type) {
    if (!constant.type().equals(type) && !ValueForms.isUsualCast(type, constant.type())) {
      return null;
    }
    Expression value =
        Casts.canCast(constant.type(), type) ? Casts.tryCast(constant, type) : Literal.nullOf(type);
    if (type.isIntegral() && dice.percent(45)) {
      value = Casts.tryCast(Builtins.call("try_add", value, Literal.of(dice.oneOf(-1, 1))), type);
    }
    return value.constantValue();
  }

  private Object value(DataType type) {
    if (!constants.isEmpty() && dice.percent(25)) {
      Object value = near(constants.get(dice.below(constants.size())), type);
      if (value != null) {
        return value;
      }
    }
    Domain domain = vocabulary.domainOf(type).get();
    return dice.pick(
        dice.percent(edgePercent) ? domain.edges() : domain.common().take(commonValues));
  }
}
