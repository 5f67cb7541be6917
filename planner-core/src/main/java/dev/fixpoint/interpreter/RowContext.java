package dev.fixpoint.interpreter;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.With;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What an expression or a plan can see: a current row, those of the queries around it, and CTEs.
 */
final class RowContext extends Environment {
  /** The rows that the references to a CTE, or to a round of a recursive one, read. */
  private record Binding(
      int id, boolean isRound, RowStore rows, LogicalPlan source, @Nullable Binding outer) {}

  private final Execution execution;
  private final @Nullable RowContext outer;
  private final @Nullable Binding bindings;

  /** What the uncorrelated subqueries that may read a CTE have given under these bindings. */
  private final IdentityHashMap<Subquery, SubqueryResult> subqueries;

  private final Map<Integer, Integer> layout;
  private List<@Nullable Object> row = List.of();

  RowContext(Execution execution) {
    this(execution, null, null, execution.subqueries, Map.of());
  }

  private RowContext(
      Execution execution,
      @Nullable RowContext outer,
      @Nullable Binding bindings,
      IdentityHashMap<Subquery, SubqueryResult> subqueries,
      Map<Integer, Integer> layout) {
    this.execution = execution;
    this.outer = outer;
    this.bindings = bindings;
    this.subqueries = subqueries;
    this.layout = layout;
  }

  Execution execution() {
    return execution;
  }

  Rows open(LogicalPlan plan) {
    Rows opened = RowSources.open(plan, this);
    IdentityHashMap<LogicalPlan, Long> counts = execution.rowCounts;
    Rows rows =
        counts == null
            ? opened
            : opened.map(
                each -> {
                  counts.merge(plan, 1L, Long::sum);
                  return each;
                });
    return () -> {
      execution.step();
      return rows.next();
    };
  }

  /** A scope inside this one, for the rows of a plan; {@link #at} moves it from row to row. */
  RowContext over(LogicalPlan plan) {
    return new RowContext(execution, this, bindings, subqueries, execution.layoutOf(plan));
  }

  RowContext at(List<@Nullable Object> current) {
    row = current;
    return this;
  }

  RowContext withCte(With with) {
    RowStore rows = new RowStore(Rows.deferred(() -> open(with.definition())));
    return binding(new Binding(with.id(), false, rows, with.definition(), bindings));
  }

  RowContext withRound(RecursiveUnion union, List<List<@Nullable Object>> round) {
    RowStore rows = new RowStore(Rows.of(round.iterator()));
    return binding(new Binding(union.id(), true, rows, union, bindings));
  }

  Rows read(CteRef reference) {
    Binding cte = find(reference.cteId(), false);
    RowContext definition = over(cte.source());
    return cte.rows().all().map(each -> definition.at(each).valuesOf(reference.sources()));
  }

  Rows read(RecursiveRef reference) {
    return find(reference.unionId(), true).rows().all();
  }

  List<@Nullable Object> valuesOf(Array<? extends Expression> expressions) {
    List<@Nullable Object> values = new ArrayList<>(expressions.size());
    for (int i = 0; i < expressions.size(); i++) {
      values.add(expressions.get(i).evaluate(this));
    }
    return values;
  }

  /** Whether a condition is true. Conjuncts after one that is false or NULL are not evaluated. */
  boolean satisfies(Expression condition) {
    return condition instanceof And and
        ? and.operands().forAll(this::satisfies)
        : Boolean.TRUE.equals(condition.evaluate(this));
  }

  @Override
  public @Nullable Object valueOf(Column column) {
    for (RowContext scope = this; scope != null; scope = scope.outer) {
      Integer position = scope.layout.get(column.id());
      if (position != null) {
        return scope.row.get(position);
      }
    }
    return super.valueOf(column);
  }

  @Override
  public @Nullable Object valueOfSubquery(Expression expression) {
    Subquery subquery = (Subquery) expression;
    if (subquery.isCorrelated()) {
      return new SubqueryResult(subquery, this).valueFor(this);
    }
    LogicalPlan plan = subquery.plan();
    boolean readsBindings = plan.contains(Trait.CTE_REF) || plan.contains(Trait.RECURSIVE_REF);
    return (readsBindings ? subqueries : execution.subqueries)
        .computeIfAbsent(subquery, key -> new SubqueryResult(key, this))
        .valueFor(this);
  }

  @Override
  public Instant queryStart() {
    return execution.queryStart;
  }

  @Override
  public RandomGenerator random() {
    return execution.random;
  }

  @Override
  public <S> S stateOf(Expression call, Class<S> kind, Supplier<S> initial) {
    return outer == null ? super.stateOf(call, kind, initial) : outer.stateOf(call, kind, initial);
  }

  @Override
  public Deadline deadline() {
    return execution.deadline;
  }

  private RowContext binding(Binding binding) {
    return new RowContext(execution, this, binding, new IdentityHashMap<>(), Map.of());
  }

  private Binding find(int id, boolean isRound) {
    for (Binding binding = bindings; binding != null; binding = binding.outer()) {
      if (binding.id() == id && binding.isRound() == isRound) {
        return binding;
      }
    }
    throw SqlException.internal("the CTE #" + id + " is read outside its definition's scope");
  }
}
