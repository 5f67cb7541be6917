package dev.fixpoint.interop.substrait;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.interop.substrait.message.Destination;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.interop.substrait.message.TypedRel;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.CreateTableAs;
import dev.fixpoint.write.CreateView;
import dev.fixpoint.write.Delete;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Update;
import io.substrait.proto.Rel;
import io.vavr.collection.Array;
import java.util.function.Function;

/** Writes the statements that Substrait has a relation for. */
final class WriteWriter {
  private final RelationWriter relations;
  private final Function<Table, Array<String>> tableNames;

  WriteWriter(RelationWriter relations, Function<Table, Array<String>> tableNames) {
    this.relations = relations;
    this.tableNames = tableNames;
  }

  Rel write(LogicalPlan plan) {
    if (plan instanceof CreateTableAs create) {
      if (!create.table().partitionColumns().isEmpty()) {
        throw TypeMessages.lacking("a partitioned table");
      }
      return destination(create.table()).createTable(rowsOf(create.source()), create.mode());
    }
    if (plan instanceof CreateView create) {
      if (create.view().name().catalog().isEmpty()) {
        throw TypeMessages.lacking("a temporary view");
      }
      return destination(
              Table.of(create.view().name(), create.assignments().map(Assignment::column)))
          .createView(rowsOf(create.source()), create.mode());
    }
    if (plan instanceof TableWrite change
        && change.target().addedColumns().isEmpty()
        && change.target().options().isEmpty()) {
      return change(change, destination(change.table()));
    }
    throw TypeMessages.lacking(
        plan instanceof TableWrite
            ? "a write with options or new columns"
            : "the statement " + plan.kind());
  }

  private Rel change(TableWrite write, Destination table) {
    if (write instanceof Insert insert) {
      if (insert.mode() != Insert.Mode.APPEND
          || insert.assignments().size() < table.columns().size()) {
        throw TypeMessages.lacking(
            "an INSERT that replaces rows, or leaves a column for the table to fill,");
      }
      return table.insert(rowsOf(insert.source()));
    }
    Relation old = new Relation(write.table(), write.target().row());
    if (write instanceof Delete delete) {
      return table.delete(rowsOf(Filter.of(And.conjuncts(delete.condition()), old)));
    }
    if (write instanceof Update update) {
      FieldScope row = new FieldScope(relations.write(old, null), null);
      return table.update(
          relations.expressions().write(update.condition(), row),
          update.assignments().map(Assignment::position),
          relations.expressions().writeAll(update.assignments().map(Assignment::value), row));
    }
    throw TypeMessages.lacking("MERGE");
  }

  private TypedRel rowsOf(LogicalPlan query) {
    return relations.write(query, null).select(query.output()).rows();
  }

  private Destination destination(Table table) {
    return new Destination(
        tableNames.apply(table),
        Relation.of(table, new ColumnIds(0)).output(),
        table.columns().map(TableColumn::isNullable));
  }
}
