package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Window;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves window functions into Window nodes, one for each way to partition and order the rows.
 *
 * <pre>Select([a, rank() OVER w + 1], t)  →  Select([a, r + 1], Window([rank() OVER w AS r], t))
 * </pre>
 *
 * One that needs the result of another waits for the rule's next turn.
 */
public final class ExtractWindowExpressions extends AnalyzerRule<BoundSelect> {
  public ExtractWindowExpressions() {
    super(BoundSelect.class);
  }

  @Override
  protected LogicalPlan apply(BoundSelect select, QueryScope scope, AnalysisState state) {
    if (!select.expressionsContain(Trait.WINDOW_CALL)) {
      return select;
    }
    Extraction extraction =
        new Extraction(SelectAliases.computedLate(select.remaining()), state.ids());
    SelectParts parts = select.remaining().map(extraction::fromItem, extraction::from);
    ColumnSet wanted =
        ColumnSet.referencedBy(
            Array.<Expression>ofAll(extraction.calls.keySet()).appendAll(extraction.operands));
    BoundSelect ready = SelectAliases.compute(wanted, select.above(select.input(), parts));
    return ready.above(extraction.nodesOver(ready.input()), ready.remaining());
  }

  private static final class Extraction {
    private final ColumnSet late;
    private final ColumnIds ids;
    private final Map<WindowCall, Column> calls = new LinkedHashMap<>();
    private final List<Alias> operands = new ArrayList<>();

    Extraction(ColumnSet late, ColumnIds ids) {
      this.late = late;
      this.ids = ids;
    }

    NamedExpression fromItem(NamedExpression item) {
      if (item.expression() instanceof WindowCall call && isReady(call)) {
        return NamedExpression.of(
            calls.computeIfAbsent(withPlainOperands(call), unseen -> item.column()), item.column());
      }
      return item.withExpression(from(item.expression()));
    }

    Expression from(Expression expression) {
      return expression.transformDown(
          Trait.WINDOW_CALL,
          node ->
              node instanceof WindowCall call && isReady(call)
                  ? calls.computeIfAbsent(
                      withPlainOperands(call), unseen -> ids.fresh("window", call.type()))
                  : node);
    }

    LogicalPlan nodesOver(LogicalPlan input) {
      LogicalPlan plan =
          operands.isEmpty()
              ? input
              : new Project(
                  Array.<NamedExpression>narrow(input.output()).appendAll(operands), input);
      Map<List<Object>, List<Alias>> byWindow = new LinkedHashMap<>();
      calls.forEach(
          (call, column) ->
              byWindow
                  .computeIfAbsent(
                      List.of(call.partitionBy(), call.orderBy()), unseen -> new ArrayList<>())
                  .add(new Alias(call, column)));
      for (List<Alias> functions : byWindow.values()) {
        plan = new Window(Array.ofAll(functions), plan);
      }
      return plan;
    }

    private boolean isReady(WindowCall call) {
      return !call.references().intersects(late)
          && !SelectParts.anyContains(call.children(), Trait.WINDOW_CALL);
    }

    /**
     * A window reads an operand many times, so one that is random or holds a subquery goes below
     * it.
     */
    private WindowCall withPlainOperands(WindowCall call) {
      return (WindowCall)
          call.mapChildren(
              operand ->
                  operand instanceof SortOrder key
                      ? key.withKey(plain(key.key()))
                      : plain(operand));
    }

    private Expression plain(Expression operand) {
      if (operand.isDeterministic() && !operand.contains(Trait.SUBQUERY)) {
        return operand;
      }
      operands.add(ids.alias(operand, "operand"));
      return operands.get(operands.size() - 1).column();
    }
  }
}
