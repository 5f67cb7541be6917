package dev.fixpoint.analyzer.lineage;

import static dev.fixpoint.analysis.LineageInput.Role.FILTER;
import static dev.fixpoint.analysis.LineageInput.Role.GROUP_BY;
import static dev.fixpoint.analysis.LineageInput.Role.JOIN;
import static dev.fixpoint.analysis.LineageInput.Role.SORT;

import dev.fixpoint.analysis.LineageInput.Role;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.write.Delete;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.Merge;
import dev.fixpoint.write.MergeClause;
import dev.fixpoint.write.Update;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/** Finds the expressions that decide which rows a plan gives, and in what order. */
final class RowInputs {
  private final List<WantedPart> wantedParts = new ArrayList<>();

  private RowInputs() {}

  static List<WantedPart> of(LogicalPlan plan) {
    RowInputs inputs = new RowInputs();
    plan.forEachWithSubqueries(inputs::addOwn);
    return inputs.wantedParts;
  }

  private void addOwn(LogicalPlan node) {
    if (node instanceof Filter filter) {
      add(filter.condition(), FILTER);
    } else if (node instanceof JoinPlan join) {
      add(join.condition(), JOIN);
    } else if (node instanceof Aggregate aggregate) {
      addAll(aggregate.keys(), GROUP_BY);
    } else if (node instanceof GroupingSets sets) {
      addAll(sets.keys(), GROUP_BY);
    } else if (node instanceof Distinct) {
      addAll(node.output(), GROUP_BY);
    } else if (node instanceof Sort sort) {
      addAll(sort.keys(), SORT);
    } else if (node instanceof SetOperation) {
      node.children().forEach(input -> addAll(input.output(), FILTER));
    } else if (node instanceof Insert insert) {
      add(insert.condition(), FILTER);
    } else if (node instanceof Update update) {
      add(update.condition(), FILTER);
    } else if (node instanceof Delete delete) {
      add(delete.condition(), FILTER);
    } else if (node instanceof Merge merge) {
      add(merge.condition(), JOIN);
      addAll(merge.clauses().map(MergeClause::condition), FILTER);
    }
  }

  private void addAll(Array<? extends Expression> expressions, Role role) {
    expressions.forEach(expression -> add(expression, role));
  }

  private void add(Expression expression, Role role) {
    wantedParts.add(WantedPart.whole(expression, role));
  }
}
