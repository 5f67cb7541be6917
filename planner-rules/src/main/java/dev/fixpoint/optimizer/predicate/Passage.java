package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Window;
import dev.fixpoint.rule.FilterableNode;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a predicate can be pushed below a node, and rewrites it in terms of the child's
 * columns.
 */
public final class Passage {
  /** Inlining may grow a condition to this many nodes, or else by the size of what is inlined. */
  private static final int SMALL_CONDITION = 200;

  /**
   * A taller condition may not grow, or it could absorb the expressions of a whole chain of
   * projections.
   */
  private static final int TALL_CONDITION = 12;

  private final LogicalPlan node;
  private final ColumnSet open;
  private final Array<? extends NamedExpression> entries;
  private final boolean mergesEqualValues;
  private @Nullable Substitution inlining;
  private long entriesSize;

  private Passage(
      LogicalPlan node,
      ColumnSet open,
      Array<? extends NamedExpression> entries,
      boolean mergesEqualValues) {
    this.node = node;
    this.open = open;
    this.entries = entries;
    this.mergesEqualValues = mergesEqualValues;
  }

  /** The passage through a node; null if no condition can pass it. */
  public static @Nullable Passage through(LogicalPlan node) {
    if (Conjuncts.isNondeterministic(node)) {
      return null;
    }
    if (node instanceof Project project) {
      return computing(node, project.items(), false);
    }
    if (node instanceof Aggregate aggregate) {
      return aggregate.isGlobal() ? null : computing(node, aggregate.keys(), true);
    }
    if (node instanceof GroupingSets grouping) {
      return grouping.hasEmptySet() ? null : computing(node, grouping.keysOfEverySet(), true);
    }
    if (node instanceof Window window) {
      Array<Column> partitioning =
          Trees.narrow(window.partitionBy().filter(Column.class::isInstance));
      return new Passage(node, ColumnSet.of(partitioning), Array.empty(), true);
    }
    if (node instanceof FilterableNode own && !node.children().isEmpty()) {
      return new Passage(
          node,
          own.pushableColumns().intersect(node.children().get(0).outputSet()),
          Array.empty(),
          true);
    }
    boolean passesChildColumns =
        node instanceof Sort
            || node instanceof Distinct
            || node instanceof Generate
            || node instanceof SubqueryAlias
            || node instanceof Advice
            || (node instanceof LateralJoin join && join.right().isDeterministic());
    return passesChildColumns
        ? new Passage(
            node, node.children().get(0).outputSet(), Array.empty(), node instanceof Distinct)
        : null;
  }

  /** A subquery is not inlined, since it would then be computed twice. */
  private static Passage computing(
      LogicalPlan node, Array<? extends NamedExpression> entries, boolean mergesEqualValues) {
    if (node instanceof Project && !node.contains(Trait.SUBQUERY)) {
      return new Passage(node, node.outputSet(), entries, false);
    }
    Array<? extends NamedExpression> plain =
        entries.filter(entry -> !entry.contains(Trait.SUBQUERY));
    return new Passage(node, ColumnSet.of(plain), plain, mergesEqualValues);
  }

  /** The output columns that a condition may read and still pass. */
  ColumnSet openColumns() {
    return open;
  }

  /** The condition over the child's columns; null if it cannot be pushed down. */
  public @Nullable Expression below(Expression condition) {
    ColumnSet read = condition.references().intersect(node.outputSet());
    if (!read.isSubsetOf(open)
        || (mergesEqualValues && Conjuncts.tellsEqualValuesApart(condition))) {
      return null;
    }
    if (read.isSubsetOf(node.children().get(0).outputSet())) {
      return condition;
    }
    if (inlining == null) {
      inlining = Substitution.inlining(entries);
      for (NamedExpression entry : entries) {
        entriesSize += entry.size();
      }
    }
    Expression inlined = inlining.apply(condition);
    if (condition.height() > TALL_CONDITION && inlined.height() > condition.height()) {
      return null;
    }
    return inlined.size() <= Math.max(SMALL_CONDITION, condition.size() + entriesSize)
        ? inlined
        : null;
  }
}
