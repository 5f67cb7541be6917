package dev.fixpoint.cli.explain;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.cli.io.JsonOutput;
import dev.fixpoint.cli.report.Columns;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.sql.RowNotes;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.write.Write;
import io.vavr.collection.Array;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;

/** Writes a plan as nested JSON objects. An unresolved node has no output or references yet. */
final class PlanJson {
  private final JsonGenerator json;

  private final RowNotes notes;

  private PlanJson(JsonGenerator json, RowNotes notes) {
    this.notes = notes;
    this.json = json;
  }

  static void write(JsonGenerator json, String field, LogicalPlan plan, RowNotes notes) {
    DeepStack.callFor(plan.height(), () -> new PlanJson(json, notes).writeRoot(field, plan));
  }

  private PlanJson writeRoot(String field, LogicalPlan plan) {
    try {
      json.writeObjectFieldStart(field);
      writeNode(plan);
      json.writeEndObject();
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeNode(LogicalPlan node) throws IOException {
    json.writeStringField("node", node.kind());
    json.writeStringField("label", node.label());
    Array<Column> output = node.isResolved() ? node.output() : Array.empty();
    ColumnSet references = node.isResolved() ? node.references() : ColumnSet.EMPTY;
    JsonOutput.writeObjects(json, "output", output, this::writeColumn);
    JsonOutput.writeInts(json, "references", references.ids());
    json.writeBooleanField(
        "correlated", !references.isEmpty() && !references.isSubsetOf(node.inputSet()));
    for (double rows : notes.estimatedRows(node)) {
      json.writeNumberField("estimatedRows", new BigDecimal(rows));
    }
    writeParticulars(node);
    JsonOutput.writeObjects(json, "children", node.children(), this::writeNode);
    JsonOutput.writeObjects(json, "subqueries", node.subqueries(), this::writeNode);
  }

  private void writeColumn(Column column) throws IOException {
    json.writeNumberField("id", column.id());
    Columns.writeNameAndType(json, column);
  }

  private void writeParticulars(LogicalPlan node) throws IOException {
    if (node instanceof Relation relation) {
      json.writeStringField("table", relation.table().name().toString());
    } else if (node instanceof Write write) {
      for (TableName target : write.targetName()) {
        json.writeStringField("target", target.toString());
      }
      JsonOutput.writeObjects(
          json,
          "assignments",
          write.assignments(),
          assignment -> {
            json.writeStringField("column", assignment.column().name());
            json.writeStringField("value", assignment.value().toString());
          });
    } else if (node instanceof Filter filter) {
      json.writeStringField("condition", filter.condition().toString());
    } else if (node instanceof JoinPlan join) {
      json.writeStringField("joinType", join.type().name());
      Array<Expression> tests = join.expressions().filter(test -> !test.isTrue());
      json.writeStringField("condition", tests.isEmpty() ? null : tests.mkString(" AND "));
    }
  }
}
