package dev.fixpoint.compare.witness;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.AnalyzedExpression;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.compare.rows.FilledTables;
import dev.fixpoint.compare.rows.NearValues;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.rows.TypeValues;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The keys, checks and generated columns of some plans' tables, and of the tables that those refer
 * to.
 */
public final class DeclaredConstraints {
  private static final int MOST_ROUNDS_OF_PARENTS = 12;

  private final Planner planner;
  private final Map<TableName, Table> tables = new LinkedHashMap<>();
  private final Map<TableName, Array<AnalyzedExpression>> checks = new HashMap<>();

  public DeclaredConstraints(Planner planner, Array<LogicalPlan> plans) {
    this.planner = planner;
    plans.flatMap(PlanTables::of).forEach(table -> add(table, plans.flatMap(PlanTables::of)));
  }

  /** Adds a table after its parents. */
  private void add(Table table, Array<Table> read) {
    if (checks.putIfAbsent(table.name(), checksOf(table, true)) == null) {
      for (Table.ForeignKey key : table.foreignKeys()) {
        read.find(other -> other.name().equals(key.parent()))
            .orElse(() -> lookUp(key.parent()))
            .forEach(parent -> add(parent, read));
      }
      tables.put(table.name(), table.withRows(List.of()));
    }
  }

  private Option<Table> lookUp(TableName name) {
    Analysis analysis = planner.analyze("SELECT 1 FROM " + SqlText.name(name));
    return analysis.diagnostics().isEmpty()
        ? PlanTables.of(analysis.plan()).find(table -> table.name().equals(name))
        : Option.none();
  }

  private Array<AnalyzedExpression> checksOf(Table table, boolean withGenerated) {
    StructType row =
        new StructType(
            table
                .columns()
                .map(column -> new StructField(column.name(), column.type().inQueries())));
    Array<String> generated =
        table
            .columns()
            .flatMap(
                column ->
                    column
                        .generation()
                        .filter(sql -> withGenerated)
                        .map(
                            sql ->
                                "%s <=> CAST((%s\n) AS %s)"
                                    .formatted(
                                        SqlText.quotedName(column.name()), sql, column.type())));
    return table
        .checks()
        .map(Table.Check::sql)
        .appendAll(generated)
        .map(sql -> planner.analyzeExpression(sql, row));
  }

  /**
   * The plan with each table's checks as a filter, which drops none of the rows that it may hold.
   */
  public LogicalPlan withChecks(LogicalPlan plan) {
    return filtered(plan, table -> checksOf(table, false));
  }

  /** Like {@link #withChecks}, and the filter also says what the generated columns hold. */
  LogicalPlan withAllConditions(LogicalPlan plan) {
    return filtered(plan, table -> checksOf(table, true));
  }

  private static LogicalPlan filtered(
      LogicalPlan plan, Function<Table, Array<AnalyzedExpression>> conditions) {
    return plan.transformUpWithSubqueries(
        node ->
            node instanceof Relation relation
                ? Filter.of(
                    conditions
                        .apply(relation.table())
                        .map(
                            check ->
                                Substitution.of(check.input(), relation.output())
                                    .apply(check.expression()))
                        .map(
                            check ->
                                check.is(Operator.NULL_SAFE_EQUAL)
                                    ? check
                                    : Or.of(check, Expressions.isNull(check))),
                    relation)
                : node);
  }

  /** The rows, and the parents that they lack; none if that breaks a declaration. */
  Option<FilledTables> completed(FilledTables given) {
    Map<TableName, Table> filled = new LinkedHashMap<>(tables);
    given.tables().forEach(table -> filled.put(table.name(), table));
    for (int round = 0; round < MOST_ROUNDS_OF_PARENTS; round++) {
      boolean grew = false;
      for (TableName name : tables.keySet()) {
        for (Table.ForeignKey key :
            requireNonNull(filled.get(name))
                .foreignKeys()
                .filter(each -> filled.containsKey(each.parent()))) {
          Table parent = requireNonNull(filled.get(key.parent()));
          Array<List<@Nullable Object>> rows = PlanTables.rows(parent);
          for (Array<Literal> orphan : orphans(requireNonNull(filled.get(name)), key, parent)) {
            rows =
                rows.append(
                    parentRow(parent, PlanTables.targetsOf(key, parent), orphan, rows.size()));
            grew = true;
          }
          filled.put(parent.name(), parent.withRows(rows.toJavaList()));
        }
      }
      if (!grew) {
        return Option.some(new FilledTables(Array.ofAll(filled.values()))).filter(this::areKeptBy);
      }
    }
    return Option.none();
  }

  boolean areKeptBy(FilledTables filled) {
    return filled
        .tables()
        .forAll(
            table ->
                PlanTables.keepsPromises(table)
                    && checks
                        .getOrDefault(table.name(), Array.empty())
                        .forAll(check -> PlanTables.rows(table).forAll(row -> passes(check, row)))
                    && table
                        .foreignKeys()
                        .forAll(
                            key ->
                                filled
                                    .tables()
                                    .filter(parent -> parent.name().equals(key.parent()))
                                    .forAll(parent -> orphans(table, key, parent).isEmpty())));
  }

  private static boolean passes(AnalyzedExpression check, List<@Nullable Object> row) {
    try {
      return !Boolean.FALSE.equals(check.evaluate(row));
    } catch (SqlException refused) {
      return false;
    }
  }

  /**
   * The values of a foreign key that have no parent, in the parent's types; NULL if those lack one.
   */
  private static Array<Array<Literal>> orphans(Table child, Table.ForeignKey key, Table parent) {
    Array<Integer> targets = PlanTables.targetsOf(key, parent);
    Array<Integer> own = PlanTables.positions(child, key.columns());
    Set<Array<Literal>> present =
        PlanTables.rows(parent).map(row -> valuesAt(targets, row, parent)).toJavaSet();
    return PlanTables.rows(child)
        .map(row -> valuesAt(own, row, child))
        .reject(values -> values.exists(Literal::isNull) || values.size() != targets.size())
        .map(
            values ->
                values.zipWith(
                    targets,
                    (value, i) -> converted(value, parent.columns().get(i).type().inQueries())))
        .filter(values -> !present.contains(values) || values.exists(Literal::isNull))
        .distinct();
  }

  private static Literal converted(Literal value, DataType type) {
    return new Literal(NearValues.cast(value, type).getOrNull(), type);
  }

  private static Array<Literal> valuesAt(
      Array<Integer> positions, List<@Nullable Object> row, Table table) {
    return positions.map(i -> new Literal(row.get(i), table.columns().get(i).type().inQueries()));
  }

  /**
   * Its other columns are NULL where they may be, and else differ from row to row where they can.
   */
  private static List<@Nullable Object> parentRow(
      Table parent, Array<Integer> targets, Array<Literal> values, int number) {
    List<@Nullable Object> row = new ArrayList<>();
    parent
        .columns()
        .forEachWithIndex(
            (column, i) -> {
              Array<Object> common = TypeValues.of(column.type()).common();
              Object filler =
                  column.isNullable() || common.isEmpty()
                      ? null
                      : common.get(number % common.size());
              row.add(targets.contains(i) ? values.get(targets.indexOf(i)).value() : filler);
            });
    return row;
  }
}
