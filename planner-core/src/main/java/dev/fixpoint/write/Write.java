package dev.fixpoint.write;

import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Map;

/**
 * The root of a statement that writes to one place: a table, a view or a directory. It has no
 * output columns. Its children, and the subqueries in its expressions, are ordinary query plans
 * that define their own CTEs. All of them read the tables as they were before the statement.
 */
public abstract sealed class Write extends LogicalPlan
    permits TableWrite, CreateTableAs, CreateView, InsertIntoDirectory {
  Write(Array<LogicalPlan> children, Array<Expression> expressions) {
    super(TraitSet.of(Trait.WRITE), children, expressions);
  }

  /** The writes of a statement: none for a query, and several for a {@link MultiInsert}. */
  public static Array<Write> allIn(LogicalPlan statement) {
    if (statement instanceof MultiInsert several) {
      return several.writes();
    }
    return statement instanceof Write write ? Array.of(write) : Array.empty();
  }

  /** The table or view that is written. A directory has no such name. */
  public abstract Option<TableName> targetName();

  /**
   * The target's columns that get a value, each with the expression that gives it. A MERGE lists a
   * column once for each clause that assigns it.
   */
  public abstract Array<Assignment> assignments();

  @Override
  protected final Array<Column> computeOutput() {
    return Array.empty();
  }

  /** A name as EXPLAIN shows it: without the default catalog and schema. */
  static String shortName(TableName name) {
    return name.equals(TableName.of(name.name())) ? name.name() : name.toString();
  }

  static void writeAssignments(Array<Assignment> assignments, NodeWriter out) {
    out.text("[");
    for (int i = 0; i < assignments.size(); i++) {
      Assignment assignment = assignments.get(i);
      out.text(i == 0 ? "" : ", ").text(assignment.column().name()).text(" = ");
      out.expression(assignment.value());
    }
    out.text("]");
  }

  static void writeCondition(String keyword, Expression condition, NodeWriter out) {
    if (!condition.isTrue()) {
      out.text(keyword).expression(condition);
    }
  }

  static void writeOptions(Map<String, String> options, NodeWriter out) {
    if (!options.isEmpty()) {
      // An option's value can be a credential, so it stays out of plans as text.
      out.text(" OPTIONS (").text(String.join(", ", options.keySet())).text(")");
    }
  }
}
