package dev.fixpoint.interpreter;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.ParameterizedLimit;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.tree.support.EngineCode;
import dev.fixpoint.value.OutsideValues;
import dev.fixpoint.value.number.Zeros;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens each kind of plan node. Opening evaluates nothing; asking for a row does. */
final class RowSources {
  private RowSources() {}

  static Rows open(LogicalPlan plan, RowContext scope) {
    if (plan instanceof UnaryPlan unary) {
      return openUnary(unary, scope);
    } else if (plan instanceof Relation relation) {
      return supplied(
          () -> relation.table().rows().iterator(), plan, relation.table().name().toString());
    } else if (plan instanceof Values values) {
      return Rows.concat(values.rows().iterator(), cells -> Rows.one(scope.valuesOf(cells)));
    } else if (plan instanceof JoinPlan join) {
      return new Joining(join, scope).rows();
    } else if (plan instanceof Union union) {
      return Rows.concat(union.children().iterator(), scope::open);
    } else if (plan instanceof SetOperation operation) {
      return Rows.deferred(() -> setOperation(operation, scope));
    } else if (plan instanceof With with) {
      return scope.withCte(with).open(with.body());
    } else if (plan instanceof CteRef reference) {
      return scope.read(reference);
    } else if (plan instanceof RecursiveUnion union) {
      return new Recursion(union, scope);
    } else if (plan instanceof RecursiveRef reference) {
      return scope.read(reference);
    } else if (plan instanceof ParameterizedLimit limit) {
      throw new SqlException(
          "UNBOUND_SQL_PARAMETER", "a parameter of " + limit.label() + " has no value");
    } else if (plan instanceof ExecutablePlan executable) {
      return Rows.deferred(
          () -> supplied(() -> executable.rows(new ScopeContext(scope, plan)), plan, plan.kind()));
    }
    throw cannotRun(plan);
  }

  /** The first of each set of equal rows that are not among those seen. */
  static Rows unseen(Rows rows, Array<Column> columns, Set<Object> seen) {
    return rows.filter(row -> seen.add(Keys.of(columns, row))).map(Zeros::allUnsigned);
  }

  /** The rows that an engine's code gives for a node. */
  private static Rows supplied(
      Supplier<Iterator<? extends List<@Nullable Object>>> open, LogicalPlan node, String source) {
    String errorClass = node instanceof Relation ? "FAILED_CATALOG" : "INTERNAL_ERROR";
    String reading = "reading the rows of " + source;
    String what = "a row of " + source;
    Iterator<? extends List<@Nullable Object>> rows =
        EngineCode.call(errorClass, () -> reading, open);
    return () ->
        EngineCode.call(errorClass, () -> reading, rows::hasNext)
            ? OutsideValues.row(
                EngineCode.call(errorClass, () -> reading, rows::next), node.output(), what)
            : null;
  }

  private static Rows openUnary(UnaryPlan plan, RowContext outer) {
    LogicalPlan child = plan.child();
    if (plan instanceof Project project) {
      RowContext scope = outer.over(child);
      return outer.open(child).map(row -> scope.at(row).valuesOf(project.items()));
    } else if (plan instanceof Filter filter) {
      return filter(filter, outer);
    } else if (plan instanceof SubqueryAlias || plan instanceof Advice || plan instanceof Barrier) {
      return outer.open(child);
    } else if (plan instanceof Aggregate aggregate) {
      return Rows.deferred(() -> GroupTable.rows(aggregate, outer));
    } else if (plan instanceof GroupingSets sets) {
      return Rows.deferred(() -> GroupTable.rows(sets, outer));
    } else if (plan instanceof Window window) {
      return Rows.deferred(() -> Windowing.rows(window, outer));
    } else if (plan instanceof Sort sort) {
      return Rows.deferred(
          () ->
              Rows.of(
                  SortedRow.sort(child, sort.keys(), outer).stream()
                      .map(SortedRow::row)
                      .iterator()));
    } else if (plan instanceof Limit limit) {
      return limit(limit, outer.open(child));
    } else if (plan instanceof Distinct) {
      return unseen(outer.open(child), plan.output(), new HashSet<>());
    } else if (plan instanceof Generate generate) {
      RowContext scope = outer.over(child);
      return outer
          .open(child)
          .flatMap(
              row ->
                  Rows.of(generate.generator().rows(scope.at(row)))
                      .map(more -> Rows.joined(row, more)));
    }
    throw cannotRun(plan);
  }

  private static Rows filter(Filter filter, RowContext outer) {
    if (outer.execution().rowCounts == null && JoinOrder.appliesTo(filter)) {
      return outer.open(outer.execution().joinOrderOf(filter));
    }
    RowContext scope = outer.over(filter.child());
    return outer.open(filter.child()).filter(row -> scope.at(row).satisfies(filter.condition()));
  }

  private static Rows limit(Limit limit, Rows input) {
    return new Rows() {
      private long read;

      @Override
      public @Nullable List<@Nullable Object> next() {
        while (limit.count() > 0 && read < limit.end()) {
          List<@Nullable Object> row = input.next();
          if (row == null || ++read > limit.offset()) {
            return row;
          }
        }
        return null;
      }
    };
  }

  private static Rows setOperation(SetOperation operation, RowContext scope) {
    Array<Column> columns = operation.output();
    Map<Object, Long> unmatched = new HashMap<>();
    scope
        .open(operation.right())
        .iterator()
        .forEachRemaining(row -> unmatched.merge(Keys.of(columns, row), 1L, Long::sum));
    Rows left = scope.open(operation.left());
    boolean keepsMatched = operation.type() == SetOperation.Type.INTERSECT;
    return (operation.isAll()
            ? left.map(Zeros::allUnsigned)
            : unseen(left, columns, new HashSet<>()))
        .filter(
            row -> (unmatched.merge(Keys.of(columns, row), -1L, Long::sum) >= 0) == keepsMatched);
  }

  private static SqlException cannotRun(LogicalPlan plan) {
    return SqlException.unsupported(
        "running a " + plan.kind() + " node, which is no ExecutablePlan,");
  }

  private record ScopeContext(RowContext scope, LogicalPlan node)
      implements ExecutablePlan.Context {
    @Override
    public Deadline deadline() {
      return scope.execution().deadline;
    }

    @Override
    public List<List<@Nullable Object>> once(Supplier<List<List<@Nullable Object>>> rows) {
      List<List<@Nullable Object>> known = scope.execution().keptRows.get(node);
      if (known == null) {
        known = rows.get();
        scope.execution().keptRows.put(node, known);
      }
      return known;
    }

    @Override
    public Iterator<List<@Nullable Object>> rowsOf(LogicalPlan child) {
      return scope.open(child).iterator();
    }

    @Override
    public @Nullable Object evaluate(
        Expression expression, LogicalPlan source, List<@Nullable Object> row) {
      return expression.evaluate(scope.over(source).at(row));
    }
  }
}
