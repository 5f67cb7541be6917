package dev.fixpoint.testkit.check;

import dev.fixpoint.compare.run.Observer;
import dev.fixpoint.compare.run.Row;
import dev.fixpoint.compare.run.RowText;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.facts.Constraints;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Holds what {@link PlanFacts} says of each node against the rows that the node gives. */
final class FactCheck implements Observer {
  private final PlanFacts facts = new PlanFacts();
  private Option<Fault> fault = Option.none();

  Option<Fault> fault() {
    return fault;
  }

  @Override
  public void onRows(
      LogicalPlan node, List<Row> rows, BiFunction<Expression, Row, @Nullable Object> evaluator) {
    if (fault.isEmpty()) {
      Evidence evidence = new Evidence(rows, evaluator);
      fault =
          falseCount(node, evidence)
              .orElse(() -> falseConstraint(node, evidence))
              .map(
                  fact ->
                      new Fault(
                          Check.FACTS,
                          "leaves a plan with a false fact",
                          "Of "
                              + node.label()
                              + " it is not true that "
                              + fact
                              + ".\n"
                              + RowText.section("Its rows", node.output(), rows)));
    }
  }

  private Option<String> falseCount(LogicalPlan node, Evidence evidence) {
    int count = evidence.rows().size();
    if (count > facts.maxRows(node)) {
      return Option.some("it has at most " + facts.maxRows(node) + " rows");
    }
    if (count < facts.minRows(node)) {
      return Option.some("it has at least " + facts.minRows(node) + " rows");
    }
    return facts
        .uniqueKeys(node)
        .map(key -> node.output().filter(key::contains))
        .find(key -> evidence.distinctValues(key) < count)
        .map(key -> key.mkString("[", ", ", "] is a unique key"));
  }

  private Option<String> falseConstraint(LogicalPlan node, Evidence evidence) {
    Constraints constraints = facts.constraints(node);
    ColumnSet notNull = facts.notNull(node).union(constraints.notNull());
    for (Column column : node.output()) {
      if (notNull.contains(column) && !evidence.satisfies(Expressions.isNotNull(column))) {
        return Option.some(column + " is never NULL");
      }
      if (constraints.constantColumns().contains(column)
          && evidence.distinctValues(Array.of(column)) > 1) {
        return Option.some(column + " is constant");
      }
      Array<Expression> twins =
          Array.<Expression>narrow(constraints.equivalentTo(column))
              .appendAll(constraints.constantOf(column));
      for (Expression twin : twins.remove(column)) {
        if (!evidence.areIdentical(column, twin)) {
          return Option.some(column + " is " + twin);
        }
      }
    }
    return constraints
        .predicates()
        .find(predicate -> !evidence.satisfies(predicate))
        .map(predicate -> predicate + " holds");
  }

  private record Evidence(List<Row> rows, BiFunction<Expression, Row, @Nullable Object> evaluator) {
    boolean satisfies(Expression condition) {
      return rows.stream().allMatch(row -> Boolean.TRUE.equals(evaluator.apply(condition, row)));
    }

    boolean areIdentical(Expression first, Expression second) {
      return rows.stream().allMatch(row -> valueOf(first, row).equals(valueOf(second, row)));
    }

    long distinctValues(Array<Column> columns) {
      return rows.stream()
          .map(
              row ->
                  columns.map(
                      column -> Option.of(column.type().keyOrNull(evaluator.apply(column, row)))))
          .distinct()
          .count();
    }

    private Literal valueOf(Expression expression, Row row) {
      return new Literal(evaluator.apply(expression, row), expression.type());
    }
  }
}
