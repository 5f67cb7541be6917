package dev.fixpoint.analyzer.lineage;

import dev.fixpoint.analysis.ColumnLineage;
import dev.fixpoint.analysis.ColumnOrigin;
import dev.fixpoint.analysis.Dataflow;
import dev.fixpoint.analysis.Lineage;
import dev.fixpoint.analyzer.context.Usage;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Write;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The lineage of a query or a write. */
public record StatementLineage(Array<Dataflow> dataflows, Array<ColumnOrigin> reads)
    implements Lineage {

  public static Lineage of(LogicalPlan plan, Usage usage, Deadline deadline) {
    Tracer tracer = new Tracer(new ColumnDefinitions(plan, usage.uses()), deadline);
    Array<Write> writes = Write.allIn(plan);
    return new StatementLineage(
        writes.isEmpty()
            ? Array.of(ofQuery(plan, tracer))
            : writes.map(write -> ofWrite(write, tracer)),
        columnsRead(usage));
  }

  @Override
  public Array<Table> tables() {
    return byName(dataflows.flatMap(Dataflow::tables));
  }

  private static Dataflow ofQuery(LogicalPlan query, Tracer tracer) {
    Array<ColumnLineage> columns =
        query
            .output()
            .map(
                column ->
                    new ColumnLineage(
                        column.name(), column.type(), tracer.inputsOfValues(Array.of(column))));
    return new Dataflow(
        Option.none(), columns, tracer.inputsOf(RowInputs.of(query)), tablesRead(query));
  }

  private static Dataflow ofWrite(Write write, Tracer tracer) {
    Map<Integer, List<Assignment>> byColumn = new TreeMap<>();
    for (Assignment assignment : write.assignments()) {
      byColumn.computeIfAbsent(assignment.position(), at -> new ArrayList<>()).add(assignment);
    }
    Array<ColumnLineage> columns =
        Array.ofAll(byColumn.values()).map(assignments -> ofColumn(assignments, tracer));
    return new Dataflow(
        Option.some(write), columns, tracer.inputsOf(RowInputs.of(write)), tablesRead(write));
  }

  private static ColumnLineage ofColumn(List<Assignment> assignments, Tracer tracer) {
    Assignment first = assignments.get(0);
    return new ColumnLineage(
        first.column().name(),
        first.value().type(),
        tracer.inputsOfValues(Array.ofAll(assignments).map(Assignment::value)));
  }

  private static Array<Table> tablesRead(LogicalPlan plan) {
    List<Table> tables = new ArrayList<>();
    plan.forEachWithSubqueries(
        node -> {
          if (node instanceof Relation relation) {
            tables.add(relation.table());
          } else if (node instanceof TableWrite write && !(write instanceof Insert)) {
            tables.add(write.table());
          }
        });
    return byName(Array.ofAll(tables));
  }

  private static Array<Table> byName(Array<Table> tables) {
    return tables.distinctBy(Table::name).sortBy(table -> table.name().toString());
  }

  private static Array<ColumnOrigin> columnsRead(Usage usage) {
    Map<String, ColumnOrigin> reads = new TreeMap<>();
    for (Usage.Use use : usage.uses()) {
      for (int i = 0; i < use.columns().size(); i++) {
        if (use.entry() instanceof Table table && usage.isRead(use.columns().get(i))) {
          ColumnOrigin origin = new ColumnOrigin(table, table.columns().get(i));
          reads.putIfAbsent(origin.toString(), origin);
        }
      }
    }
    return Array.ofAll(reads.values());
  }
}
