package dev.fixpoint.optimizer.column;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.ParameterizedLimit;
import dev.fixpoint.plan.PlanExpression;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.plan.support.NeededColumns;
import dev.fixpoint.rule.PrunableNode;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import dev.fixpoint.write.Merge;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One pass of {@link ColumnPruning}: it hands the columns that are needed down the tree. */
final class Pruner {
  /**
   * A join that keeps more columns than this gets a projection only if that halves them. Otherwise
   * the lists between many joins would take space quadratic in their number.
   */
  private static final int WIDE_JOIN = 64;

  /** A recursion whose step still reads more after this many attempts keeps all its columns. */
  private static final int MAX_ATTEMPTS = 8;

  private final Map<Integer, ColumnSet.Builder> readOfCte = new HashMap<>();

  /** The positions that each recursion keeps. They only grow, so nested ones do not start over. */
  private final Map<Integer, BitSet> keptOfRecursion = new HashMap<>();

  /** The plan with the output that it has. */
  LogicalPlan whole(LogicalPlan plan) {
    return exactly(plan, plan.output());
  }

  /** The plan with just these of its columns, which are in the plan's own order. */
  private LogicalPlan exactly(LogicalPlan plan, Array<Column> columns) {
    ColumnSet needed = columns == plan.output() ? plan.outputSet() : ColumnSet.of(columns);
    LogicalPlan pruned = atLeast(plan, needed);
    return pruned.outputSet().isSubsetOf(needed) ? pruned : new Project(columns, pruned);
  }

  /** The plan as the input of a node that pays for each column. */
  private LogicalPlan narrowed(LogicalPlan plan, ColumnSet needed) {
    LogicalPlan pruned = atLeast(plan, needed);
    ColumnSet output = pruned.outputSet();
    if (output.isSubsetOf(needed)) {
      return pruned;
    }
    if (pruned instanceof JoinPlan) {
      int kept = output.intersect(needed).size();
      if (kept > WIDE_JOIN && 2 * kept > output.size()) {
        return pruned;
      }
    }
    return new Project(among(pruned.output(), needed), pruned);
  }

  /** The plan with those of its columns that are needed, perhaps with more, in the same order. */
  private LogicalPlan atLeast(LogicalPlan plan, ColumnSet needed) {
    if (plan instanceof With with) {
      LogicalPlan body = narrowed(with.body(), needed);
      return with.with(narrowed(with.definition(), readOf(with.id()).build()), body);
    }
    if (plan instanceof Union union) {
      return pruneUnion(union, needed);
    }
    if (plan instanceof RecursiveUnion recursion && recursion.isAll()) {
      return pruneRecursion(recursion, needed);
    }
    if (plan instanceof RecursiveRef round) {
      return pruneRound(round, needed);
    }
    if (plan instanceof CteRef use) {
      return pruneUse(use, needed);
    }
    if (plan instanceof Window window && !needed.intersects(ColumnSet.of(window.functions()))) {
      return atLeast(window.child(), needed);
    }
    LogicalPlan node = pruneSubqueries(withoutUnreadResults(plan, needed));
    if (node instanceof JoinPlan join) {
      return pruneJoin(join, needed);
    }
    if (node instanceof Merge merge) {
      return merge.mapChildren(source -> narrowed(source, merge.references()));
    }
    if (node instanceof UnaryPlan unary && !(node instanceof Distinct)) {
      return unary.withChild(pruneInput(unary, needed));
    }
    if (node instanceof ParameterizedLimit) {
      return node.mapChildren(child -> narrowed(child, needed));
    }
    if (node instanceof PrunableNode own) {
      LogicalPlan pruned = own.withOnly(needed);
      ColumnSet read = needed.union(pruned.references());
      return pruned.mapChildren(child -> narrowed(child, read));
    }
    return node.mapChildren(this::whole);
  }

  private LogicalPlan pruneInput(UnaryPlan node, ColumnSet needed) {
    ColumnSet read = NeededColumns.of(node.child(), node, needed);
    // A projection below a filter would only be in the way of pushdown.
    return node instanceof Project
            || node instanceof Filter
            || node instanceof SubqueryAlias
            || node instanceof Barrier
        ? atLeast(node.child(), read)
        : narrowed(node.child(), read);
  }

  private LogicalPlan pruneJoin(JoinPlan join, ColumnSet needed) {
    LogicalPlan right = narrowed(join.right(), NeededColumns.of(join.right(), join, needed));
    LogicalPlan left = narrowed(join.left(), NeededColumns.of(join.left(), join, needed));
    return left == join.left() && right == join.right()
        ? join
        : join.withChildren(Trees.pair(left, right));
  }

  private static LogicalPlan withoutUnreadResults(LogicalPlan node, ColumnSet needed) {
    if (node instanceof Project project) {
      return project.outputSet().isSubsetOf(needed)
          ? node
          : new Project(among(project.items(), needed), project.child());
    }
    if (node instanceof Aggregate aggregate) {
      return aggregate.withAggregates(among(aggregate.aggregates(), needed));
    }
    if (node instanceof GroupingSets grouping) {
      return grouping.withAggregates(among(grouping.aggregates(), needed));
    }
    if (node instanceof Window window) {
      Array<Alias> functions = among(window.functions(), needed);
      return functions == window.functions() ? node : new Window(functions, window.child());
    }
    return node;
  }

  private LogicalPlan pruneUnion(Union union, ColumnSet needed) {
    if (union.outputSet().isSubsetOf(needed)) {
      return union.mapChildren(this::whole);
    }
    return atPositions(union, neededPositions(union, needed));
  }

  /** Keeps the needed columns, and those of the round before from which the step computes them. */
  private LogicalPlan pruneRecursion(RecursiveUnion recursion, ColumnSet needed) {
    BitSet kept = keptOfRecursion.computeIfAbsent(recursion.id(), id -> new BitSet());
    neededPositions(recursion, needed).forEach(kept::set);
    for (int attempt = 1; ; attempt++) {
      Array<Integer> positions = Array.ofAll(kept.stream().boxed());
      LogicalPlan pruned = atPositions(recursion, positions);
      if (kept.isEmpty() && !recursion.output().isEmpty()) {
        // SQL has no recursion without columns.
        kept.set(0);
      }
      if (kept.cardinality() == positions.size()) {
        return pruned;
      }
      if (attempt == MAX_ATTEMPTS) {
        kept.set(0, recursion.output().size());
      }
    }
  }

  private LogicalPlan pruneRound(RecursiveRef round, ColumnSet needed) {
    BitSet kept = keptOfRecursion.get(round.unionId());
    if (kept == null) {
      return round;
    }
    neededPositions(round, needed).forEach(kept::set);
    return kept.cardinality() == round.output().size()
        ? round
        : round.withDeclaredColumns(Array.ofAll(kept.stream().mapToObj(round.output()::get)));
  }

  private LogicalPlan atPositions(CombiningPlan node, Array<Integer> positions) {
    if (positions.size() == node.output().size()) {
      return node.mapChildren(this::whole);
    }
    return node.with(
        node.children().map(input -> exactly(input, positions.map(input.output()::get))),
        positions.map(node.output()::get));
  }

  private LogicalPlan pruneUse(CteRef use, ColumnSet needed) {
    CteRef pruned = use;
    if (!use.outputSet().isSubsetOf(needed)) {
      Array<Integer> positions = neededPositions(use, needed);
      pruned =
          new CteRef(
              use.cteId(),
              use.name(),
              positions.map(use.output()::get),
              positions.map(use.sources()::get));
    }
    readOf(use.cteId()).addAll(ColumnSet.of(pruned.sources()));
    return pruned;
  }

  private LogicalPlan pruneSubqueries(LogicalPlan node) {
    return node.contains(Trait.SUBQUERY)
        ? node.mapExpressions(root -> root.transformUp(Trait.SUBQUERY, this::pruneSubquery))
        : node;
  }

  private Expression pruneSubquery(Expression node) {
    if (node instanceof Subquery subquery && subquery.kind() == Subquery.Kind.EXISTS) {
      return subquery.mapPlan(plan -> narrowed(plan, ColumnSet.EMPTY));
    }
    return node instanceof PlanExpression holder ? holder.mapPlan(this::whole) : node;
  }

  private ColumnSet.Builder readOf(int cteId) {
    return readOfCte.computeIfAbsent(cteId, id -> ColumnSet.builder());
  }

  private static Array<Integer> neededPositions(LogicalPlan plan, ColumnSet needed) {
    return Array.range(0, plan.output().size())
        .filter(position -> needed.contains(plan.output().get(position)));
  }

  /** The entries that are needed; the same array if all are. */
  private static <T extends NamedExpression> Array<T> among(Array<T> entries, ColumnSet needed) {
    List<T> kept = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      if (needed.contains(entries.get(i).column())) {
        kept.add(entries.get(i));
      }
    }
    return kept.size() == entries.size() ? entries : Array.ofAll(kept);
  }
}
