package dev.fixpoint.interpreter;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.CreateView;
import dev.fixpoint.write.Delete;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.Merge;
import dev.fixpoint.write.MergeClause;
import dev.fixpoint.write.RowCheck;
import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Update;
import dev.fixpoint.write.Write;
import dev.fixpoint.write.WriteTarget;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Works out what one INSERT, UPDATE, DELETE or MERGE does to the rows of its table. */
final class Writing {
  private final TableWrite write;
  private final WriteTarget target;
  private final PendingRows rows;
  private final RowContext scope;
  private final ColumnIds ids;
  private final Column rowNumber;
  private final RowContext newRow;
  private final IdentityValues identities;

  private Writing(TableWrite write, PendingRows rows, RowContext scope) {
    this.write = write;
    this.target = write.target();
    this.rows = rows;
    this.scope = scope;
    this.ids = PlanIds.after(write);
    this.rowNumber = ids.fresh("row_number", DataTypes.INT);
    this.newRow = scope.over(Values.empty(target.row()));
    this.identities = new IdentityValues(target.columns(), rows);
  }

  /** The changes of a whole statement, one for each target in the order of first use. */
  static Array<TableChange> changesOf(LogicalPlan statement, RowContext scope) {
    Map<TableName, PendingRows> pending = new HashMap<>();
    Map<Object, Supplier<TableChange>> changes = new LinkedHashMap<>();
    for (Write write : Write.allIn(statement)) {
      if (write instanceof TableWrite existing) {
        TableName name = existing.table().name();
        if (pending.containsKey(name) && changesSchema(statement, name)) {
          throw SqlException.unsupported("schema evolution of a table that is written twice");
        }
        PendingRows rows = pending.computeIfAbsent(name, key -> new PendingRows(existing.target()));
        new Writing(existing, rows, scope).run();
        changes.put(name, () -> rows.toChange(write));
      } else if (!(write instanceof CreateView)) {
        Array<List<@Nullable Object>> all =
            Array.ofAll(scope.open(write.children().get(0)).toList());
        changes.put(changes.size(), () -> new TableChange(write, Array.empty(), all));
      }
    }
    return Array.ofAll(changes.values()).map(Supplier::get);
  }

  private static boolean changesSchema(LogicalPlan statement, TableName name) {
    return Write.allIn(statement)
        .exists(
            write ->
                write instanceof TableWrite existing
                    && existing.table().name().equals(name)
                    && !existing.target().addedColumns().isEmpty());
  }

  private void run() {
    if (write instanceof Insert insert) {
      insert(insert);
    } else if (write instanceof Update update) {
      forEachRow(where(update.condition()), row -> update(update.assignments(), row));
    } else if (write instanceof Delete delete) {
      forEachRow(where(delete.condition()), this::delete);
    } else {
      merge((Merge) write);
    }
  }

  private void insert(Insert insert) {
    if (insert.mode() == Insert.Mode.IF_NOT_EXISTS
        && scope.open(where(isInStaticPartition(insert))).next() != null) {
      return;
    }
    LogicalPlan source = inMemory(insert.source().output(), scope.open(insert.source()).toList());
    LogicalPlan replaced =
        switch (insert.mode()) {
          case APPEND, IF_NOT_EXISTS -> Values.empty(Array.empty());
          case OVERWRITE -> where(isInStaticPartition(insert));
          case OVERWRITE_PARTITIONS ->
              new Join(JoinType.SEMI, current(), source, isInSamePartition(insert));
          case REPLACE_WHERE -> where(insert.condition());
          case REPLACE_MATCHING -> new Join(JoinType.SEMI, current(), source, insert.condition());
        };
    forEachRow(replaced, this::delete);
    Array<Assignment> assignments = insert.assignments();
    forEachRow(source, row -> add(assignments, row));
  }

  private Expression isInStaticPartition(Insert insert) {
    return allEqual(insert.staticPartition());
  }

  private Expression isInSamePartition(Insert insert) {
    Array<String> partitionColumns = target.table().partitionColumns();
    if (partitionColumns.size() < target.table().partitioning().size()) {
      throw SqlException.unsupported(
          "running a dynamic overwrite of partitions that transforms define");
    }
    return allEqual(
        insert.assignments().filter(each -> partitionColumns.contains(each.column().name())));
  }

  private Expression allEqual(Array<Assignment> values) {
    return And.of(
        values.map(
            each -> Expressions.nullSafeEqual(target.row().get(each.position()), each.value())));
  }

  private void merge(Merge merge) {
    Alias isFromSource = ids.alias(Literal.TRUE, "is_from_source");
    LogicalPlan source =
        new Project(
            Array.<NamedExpression>narrow(merge.source().output()).append(isFromSource),
            merge.source());
    BitSet matched = new BitSet();
    forEachRow(
        new Join(JoinType.FULL, current(), source, merge.condition()),
        row -> {
          MergeClause.When when = MergeClause.When.MATCHED;
          if (row.valueOf(rowNumber) == null) {
            when = MergeClause.When.NOT_MATCHED;
          } else if (row.valueOf(isFromSource.column()) == null) {
            when = MergeClause.When.NOT_MATCHED_BY_SOURCE;
          } else if (matched.get(numberOf(row)) && merge.checksCardinality()) {
            throw new SqlException(
                "MERGE_CARDINALITY_VIOLATION",
                "a row of `" + target.table().name() + "` matches more than one row of the source");
          } else {
            matched.set(numberOf(row));
          }
          merge
              .clauses(when)
              .find(clause -> row.satisfies(clause.condition()))
              .forEach(clause -> apply(clause, row));
        });
  }

  private void apply(MergeClause clause, RowContext row) {
    switch (clause.action()) {
      case INSERT -> add(clause.assignments(), row);
      case UPDATE -> update(clause.assignments(), row);
      case DELETE -> delete(row);
    }
  }

  private void add(Array<Assignment> assignments, RowContext row) {
    List<@Nullable Object> values = new ArrayList<>(Collections.nCopies(target.row().size(), null));
    assign(assignments, row, values);
    identities.fill(values, assignments);
    store(values);
  }

  private void update(Array<Assignment> assignments, RowContext row) {
    List<@Nullable Object> values = row.valuesOf(target.row());
    assign(assignments, row, values);
    delete(row);
    store(values);
  }

  private void delete(RowContext row) {
    rows.remove(numberOf(row));
  }

  private static void assign(
      Array<Assignment> assignments, RowContext row, List<@Nullable Object> values) {
    for (Assignment assignment : assignments) {
      values.set(assignment.position(), assignment.value().evaluate(row));
    }
  }

  private void store(List<@Nullable Object> values) {
    for (RowCheck check : target.checks()) {
      if (Boolean.FALSE.equals(check.condition().evaluate(newRow.at(values)))) {
        throw new SqlException(
            "CHECK_CONSTRAINT_VIOLATION",
            "a row for `"
                + target.table().name()
                + "` violates the constraint `"
                + check.name()
                + "`");
      }
    }
    rows.add(values);
  }

  private int numberOf(RowContext row) {
    return (Integer) requireNonNull(row.valueOf(rowNumber));
  }

  private LogicalPlan where(Expression condition) {
    return new Filter(condition, current());
  }

  /** The target's rows as they are now, with their numbers. Later changes do not show in it. */
  private LogicalPlan current() {
    return inMemory(target.row().append(rowNumber), rows.numbered());
  }

  private LogicalPlan inMemory(Array<Column> columns, List<List<@Nullable Object>> contents) {
    Table table =
        Table.of(
            target.table().name(), columns.map(each -> TableColumn.of(each.name(), each.type())));
    return new Relation(table.withRows(contents), columns);
  }

  private void forEachRow(LogicalPlan plan, Consumer<RowContext> action) {
    RowContext row = scope.over(plan);
    scope.open(plan).iterator().forEachRemaining(values -> action.accept(row.at(values)));
  }
}
