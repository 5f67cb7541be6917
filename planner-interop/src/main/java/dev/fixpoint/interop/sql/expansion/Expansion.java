package dev.fixpoint.interop.sql.expansion;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Replaces the calls that a dialect cannot spell by equivalent ones that it may. */
public final class Expansion {
  /** An equivalent repeats its arguments, so nesting large ones would multiply the size. */
  private static final int LARGEST_EXPRESSION = 400;

  private final Dialect dialect;
  private final Deadline deadline;

  private Expansion(Dialect dialect, Deadline deadline) {
    this.dialect = dialect;
    this.deadline = deadline;
  }

  public static LogicalPlan of(LogicalPlan plan, Dialect dialect, Deadline deadline) {
    if (!dialect.has(Feature.EXPANDS_CALLS)) {
      return plan;
    }
    LogicalPlan expanded = plan.transformAllExpressions(new Expansion(dialect, deadline)::expand);
    return dialect.spellings().names().contains("struct")
        ? expanded
        : StructColumns.split(expanded);
  }

  private Expression expand(Expression part) {
    deadline.check();
    if (part.size() > LARGEST_EXPRESSION
        || !part.isDeterministic()
        || part.contains(Trait.SUBQUERY)) {
      return part;
    }
    if (part instanceof WindowCall window) {
      return withoutIgnoreNulls(window);
    }
    if (part instanceof Cast cast) {
      return Objects.requireNonNullElse(Definitions.of(cast), part);
    }
    if (!(part instanceof Call call)
        || !call.isBuiltin(call.id().name())
        || dialect.spellings().isRemoved(call.id().name())) {
      return part;
    }
    Expression tuples = Tuples.comparison(call);
    if (tuples != null) {
      return tuples;
    }
    Supplier<@Nullable Expression> equivalent =
        switch (call.id().name()) {
          case "value" -> () -> lookUp(call);
          case "from_utc_timestamp", "to_utc_timestamp" -> () -> forEachZone(call);
          default -> Definitions.of(call);
        };
    return equivalent == null || canSpell(call)
        ? part
        : Objects.requireNonNullElse(equivalent.get(), part);
  }

  private boolean canSpell(RoutineCall call) {
    Use use = new Use(dialect, call.id(), call.children(), call.type());
    return dialect.spellings().find(use.key()).template(use) != null;
  }

  /** {@code map('a', x, 'b', y)[k] → CASE WHEN k = 'a' THEN x WHEN k = 'b' THEN y END} */
  private static @Nullable Expression lookUp(Call call) {
    Array<Array<Expression>> entries = Tuples.entriesOf(call.argument(0));
    return entries.isEmpty()
            || entries.exists(entry -> entry.last().canFail())
            || !entries.head().head().type().equals(call.argument(1).type())
        ? null
        : new Case(
            entries
                .flatMap(
                    entry ->
                        Array.of(Expressions.equal(call.argument(1), entry.head()), entry.last()))
                .append(Literal.nullOf(call.type())));
  }

  /**
   * {@code f(t, CASE WHEN c THEN 'a' ELSE 'b' END) → CASE WHEN c THEN f(t, 'a') ELSE f(t, 'b') END}
   */
  private static @Nullable Expression forEachZone(Call call) {
    if (!(call.argument(1) instanceof Case choice)) {
      return null;
    }
    UnaryOperator<Expression> inZone =
        zone ->
            zone.isNull()
                ? Literal.nullOf(call.type())
                : call.withChildren(call.arguments().update(1, zone));
    return new Case(
        Array.range(0, choice.branchCount())
            .flatMap(i -> Array.of(choice.condition(i), inZone.apply(choice.result(i))))
            .append(inZone.apply(choice.otherwise())));
  }

  /**
   * {@code lag(x) IGNORE NULLS} is the last value before the row, and {@code lead} the first after
   * it.
   */
  private Expression withoutIgnoreNulls(WindowCall window) {
    boolean isLag = window.function().isBuiltin("lag");
    if (!(isLag || window.function().isBuiltin("lead"))
        || !(window.function() instanceof WindowOnlyCall call)
        || call.arguments().size() != 4
        || !call.arguments().get(1).equals(Literal.of(1))
        || !call.arguments().get(2).isNull()
        || canSpell(call)) {
      return window;
    }
    WindowFrame.Bound next =
        new WindowFrame.Bound(
            isLag ? WindowFrame.Side.PRECEDING : WindowFrame.Side.FOLLOWING, Literal.of(1));
    WindowFrame frame =
        new WindowFrame(
            WindowFrame.Unit.ROWS,
            isLag ? WindowFrame.WHOLE_PARTITION.start() : next,
            isLag ? next : WindowFrame.WHOLE_PARTITION.end());
    return new WindowCall(
        Builtins.call(isLag ? "last" : "first", call.arguments().head(), Literal.TRUE),
        window.partitionBy(),
        window.orderBy(),
        frame);
  }
}
