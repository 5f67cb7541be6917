package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.interop.jdbc.StoredType;
import dev.fixpoint.interop.sql.spelling.TypeFamilies;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Window;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * Correlates a subquery again where an index can find its rows. The optimizer has made it a join
 * with an aggregate or a window, which the engine would compute for every key before it joins a
 * few.
 *
 * <pre>
 * Join(u.id = o.uid, Filter(u), Aggregate([o.uid], sum, o))
 *   →  LateralJoin(Filter(u), Aggregate([o.uid], sum, Filter(u.id = o.uid, o)))
 * Join(u.id = o.uid, u, Filter(n &lt;= 1, Window(row_number() OVER (PARTITION BY o.uid ORDER BY t) AS n, o)))
 *   →  LateralJoin(u, Limit(1, Sort(t, Filter(u.id = o.uid, o))))
 * </pre>
 *
 * A condition on a key of the grouping or of every partition keeps or drops whole groups.
 */
final class IndexLookups {
  private final Expression equality;
  private final Column key;
  private boolean passedGroups;
  private boolean madeLimit;

  private IndexLookups(Expression equality, Column key) {
    this.equality = equality;
    this.key = key;
  }

  static LogicalPlan apply(LogicalPlan plan) {
    if (!plan.contains(Trait.JOIN)) {
      return plan;
    }
    PlanFacts facts = new PlanFacts();
    return plan.transformUpWithSubqueries(
        node ->
            node instanceof Join join && join.isDeterministic() ? onEitherSide(join, facts) : node);
  }

  /** The cost-based order may have put the aggregate on the left. */
  private static LogicalPlan onEitherSide(Join join, PlanFacts facts) {
    boolean isInner = join.type() == JoinType.INNER;
    LogicalPlan correlated =
        isInner || join.type() == JoinType.LEFT ? correlate(join, facts) : join;
    if (correlated != join || !(isInner || join.type() == JoinType.RIGHT)) {
      return correlated;
    }
    Join swapped =
        new Join(
            isInner ? JoinType.INNER : JoinType.LEFT, join.right(), join.left(), join.condition());
    correlated = correlate(swapped, facts);
    return correlated == swapped ? join : Project.of(join.output(), correlated);
  }

  private static LogicalPlan correlate(Join join, PlanFacts facts) {
    for (Expression conjunct :
        join.conjuncts().filter(each -> each.is(Operator.EQUAL) && !each.canFail())) {
      Array<Expression> sides =
          conjunct
              .children()
              .map(
                  side ->
                      side instanceof Cast cast
                              && cast.isLossless()
                              && TypeFamilies.isExact(cast.type())
                          ? cast.child()
                          : side);
      int right =
          sides.indexWhere(
              side -> side instanceof Column column && join.right().outputSet().contains(column));
      if (right < 0 || !JoinWriter.readsOnly(sides.get(1 - right), join.left().outputSet())) {
        continue;
      }
      IndexLookups lookups = new IndexLookups(conjunct, (Column) sides.get(right));
      LogicalPlan narrowed = lookups.narrow(join.right(), lookups.key);
      if (narrowed != null
          && lookups.passedGroups
          && lookups.paysOff(join.left(), sides.get(1 - right), facts)) {
        return new LateralJoin(
            join.type(), join.left(), narrowed, And.of(join.conjuncts().remove(conjunct)));
      }
    }
    return join;
  }

  /** The lookups should be few, and not for the same key again and again. */
  private boolean paysOff(LogicalPlan left, Expression value, PlanFacts facts) {
    Array<Expression> conditions =
        left.collect(Filter.class)
            .flatMap(Filter::conjuncts)
            .reject(each -> each.is(Operator.IS_NOT_NULL));
    boolean isUnique = value instanceof Column column && facts.isUnique(left, ColumnSet.of(column));
    boolean isPinned =
        left.contains(Trait.LIMIT)
            || conditions.exists(
                each ->
                    (each.is(Operator.EQUAL) || each.is(Operator.IN))
                        && each.references().size() == 1);
    return isPinned
        || (madeLimit ? isUnique || !conditions.isEmpty() : isUnique && !conditions.isEmpty());
  }

  /** The rows of a plan whose column passes the equality; null unless an index finds those. */
  private @Nullable LogicalPlan narrow(LogicalPlan plan, Column column) {
    if (plan instanceof Relation table) {
      return StoredType.guarantees(table.sourceOf(column), StoredType.Guarantee.INDEXED)
          ? new Filter(equality.transformUp(part -> part.equals(key) ? column : part), table)
          : null;
    }
    if (plan instanceof Project project) {
      Column source = sourceOf(column, project.items());
      LogicalPlan first = source == null ? null : firstRows(project, source);
      return first != null ? first : below(plan, 0, source);
    }
    if (plan instanceof Aggregate aggregate) {
      passedGroups = true;
      return below(plan, 0, sourceOf(column, aggregate.keys()));
    }
    if (plan instanceof Window window) {
      passedGroups = true;
      return window.partitionBy().contains(column) ? below(plan, 0, column) : null;
    }
    if (plan instanceof Join join && join.type() == JoinType.INNER && passedGroups) {
      return below(plan, join.left().outputSet().contains(column) ? 0 : 1, column);
    }
    return plan instanceof Filter ? below(plan, 0, column) : null;
  }

  /** With one key, the first rows of each partition are the first of all. */
  private @Nullable LogicalPlan firstRows(Project project, Column column) {
    if (project.child() instanceof Filter filter
        && filter.child() instanceof Window window
        && window.functions().size() == 1
        && window.call(0).function().isBuiltin("row_number")
        && window.partitionBy().equals(Array.of(column))
        && !window.orderBy().isEmpty()
        && project.references().isSubsetOf(window.child().outputSet())
        && filter.condition() instanceof Call test
        && test.arguments().size() == 2
        && test.argument(0).equals(window.functions().head().column())
        && test.argument(1) instanceof Literal bound
        && bound.value() instanceof Integer count
        && count > 0
        && (test.is(Operator.LESS_OR_EQUAL) || (test.is(Operator.EQUAL) && count == 1))) {
      passedGroups = true;
      LogicalPlan rows = narrow(window.child(), column);
      madeLimit = true;
      return rows == null
          ? null
          : new Project(project.items(), new Limit(count, 0, new Sort(window.orderBy(), rows)));
    }
    return null;
  }

  private @Nullable LogicalPlan below(LogicalPlan plan, int input, @Nullable Column column) {
    LogicalPlan narrowed = column == null ? null : narrow(plan.children().get(input), column);
    return narrowed == null ? null : plan.withChildren(plan.children().update(input, narrowed));
  }

  private static @Nullable Column sourceOf(Column column, Array<NamedExpression> entries) {
    return entries
                .find(entry -> entry.column().equals(column))
                .map(NamedExpression::expression)
                .getOrNull()
            instanceof Column source
        ? source
        : null;
  }
}
