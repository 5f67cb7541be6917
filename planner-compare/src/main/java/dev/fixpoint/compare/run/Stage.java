package dev.fixpoint.compare.run;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.interpreter.ExecutablePlan;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stands over each node of a plan, so that the interpreter hands that node to a {@link EagerStep}.
 */
final class Stage extends LogicalPlan implements ExecutablePlan {
  private final LogicalPlan original;
  private final World world;
  private @Nullable Result lastResult;

  private Stage(LogicalPlan node, LogicalPlan original, World world) {
    super(Array.of(node), Array.empty());
    this.original = original;
    this.world = world;
  }

  static Stage of(LogicalPlan plan, World world) {
    LogicalPlan node =
        EagerCalls.in(Chance.withCoins(plan, world.coin()))
            .mapChildren(child -> of(child, world))
            .mapSubqueries(subquery -> of(subquery, world));
    return new Stage(node, plan, world);
  }

  Result compute(Context context) {
    Result result = new EagerStep(children().head(), original, world, context).compute();
    world
        .observer()
        .onRows(
            original, result.rows(), (value, row) -> context.evaluate(value, this, row.values()));
    lastResult = result;
    return result;
  }

  /** What the interpreter last got from here, with the order that it cannot pass on. */
  Result lastResult() {
    return Objects.requireNonNull(lastResult);
  }

  @Override
  public Iterator<List<@Nullable Object>> rows(Context context) {
    return compute(context).rows().stream().map(Row::values).iterator();
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new Stage(children.head(), original, world);
  }

  @Override
  protected Array<Column> computeOutput() {
    return original.output();
  }

  @Override
  protected Object details() {
    return original;
  }

  @Override
  protected void write(NodeWriter out) {}
}
