package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Pushes predicates through a tall stack of filters and projections in one step. Pushing them one
 * level at a time would rewrite every predicate at every level, which is quadratic in a long chain
 * of CTEs or views.
 *
 * <pre>
 * Filter e &gt; 1 AND f &gt; 2                 Project [c AS e, d AS f]
 * └─ Project [c AS e, d AS f]            └─ Filter d &gt; 2
 *    └─ Filter c &lt; 9                 →      └─ Project [a AS c, b * b AS d]
 *       └─ Project [a AS c, b * b AS d]        └─ Filter a &lt; 9 AND a &gt; 1
 *          └─ t                                   └─ t
 * </pre>
 *
 * The walk goes down once, and collects the conjuncts of each filter. A projection that renames a
 * column updates one shared {@link Name}, and no expression. A conjunct stops above a projection
 * that computes one of its columns, as {@code f > 2} does here, and only then is it rewritten.
 * Ordinary pushdown takes it from there.
 */
final class FilterStack {
  private static final int LEAST_FILTERS = 4;

  /** A conjunct that is being pushed down, with the current name of each of its columns. */
  private static final class Sinking {
    final Expression conjunct;
    final int level;
    final int position;
    final Map<Integer, Name> names = new HashMap<>();
    boolean hasStopped;

    Sinking(Expression conjunct, int level, int position) {
      this.position = position;
      this.conjunct = conjunct;
      this.level = level;
    }
  }

  /** A column at the current level. One update renames it for all its readers. */
  private static final class Name {
    final List<Sinking> readers = new ArrayList<>();
    Column column;

    Name(Column column) {
      this.column = column;
    }
  }

  private record Stopped(Expression conjunct, int level, int position) {}

  private final List<Project> projects = new ArrayList<>();

  /** The conjuncts that stopped above each projection, and last those that passed them all. */
  private final List<List<Stopped>> filters = new ArrayList<>();

  private final List<Sinking> all = new ArrayList<>();
  private final List<Sinking> fallible = new ArrayList<>();
  private final Map<Integer, List<Name>> namesById = new HashMap<>();
  private int stillSinking;

  private FilterStack() {}

  /** The stack under a filter, rearranged; null if it is short or its top cannot move. */
  static @Nullable LogicalPlan sink(Filter top, RuleContext context) {
    if (!isTall(top, context)) {
      return null;
    }
    FilterStack stack = new FilterStack();
    LogicalPlan bottom = stack.descend(top, context);
    return stack.projects.isEmpty() ? null : stack.rebuildOver(bottom);
  }

  private static boolean isTall(Filter top, RuleContext context) {
    LogicalPlan node = top;
    for (int seen = 0; seen < LEAST_FILTERS; node = node.children().get(0)) {
      if (!isPassable(node, context)) {
        return false;
      }
      seen += node instanceof Filter ? 1 : 0;
    }
    return true;
  }

  /**
   * Pushdown reorders the conjuncts, so each must be safe on rows that another would have dropped.
   */
  private static boolean isPassable(LogicalPlan node, RuleContext context) {
    return node instanceof Filter filter
        ? Conjuncts.mayMeetOtherRows(filter.condition(), context)
            && !filter.condition().contains(Trait.SUBQUERY)
        : node instanceof Project && !Conjuncts.isNondeterministic(node);
  }

  private LogicalPlan descend(Filter top, RuleContext context) {
    LogicalPlan node = top;
    filters.add(new ArrayList<>());
    for (int level = 0; isPassable(node, context); level++) {
      if (node instanceof Filter filter) {
        for (Expression conjunct : filter.conjuncts()) {
          pickUp(new Sinking(conjunct, level, all.size()));
        }
      } else if (!pass((Project) node)) {
        break;
      }
      node = node.children().get(0);
    }
    all.forEach(this::stop);
    return node;
  }

  private void pickUp(Sinking sinking) {
    all.add(sinking);
    if (sinking.conjunct.canFail()) {
      fallible.add(sinking);
    }
    stillSinking++;
    for (Column column : sinking.conjunct.collect(Column.class)) {
      List<Name> names = namesById.computeIfAbsent(column.id(), id -> new ArrayList<>());
      if (names.isEmpty()) {
        names.add(new Name(column));
      }
      names.get(0).readers.add(sinking);
      sinking.names.put(column.id(), names.get(0));
    }
  }

  /** Whether any conjunct gets below the projection. */
  private boolean pass(Project project) {
    int arrived = stillSinking;
    for (NamedExpression item : project.items()) {
      if (!(item.expression() instanceof Column)) {
        takeNames(item).forEach(name -> name.readers.forEach(this::stop));
      }
    }
    // A conjunct that stops here may guard one that can fail, so those stop too.
    if (stillSinking < arrived) {
      fallible.forEach(this::stop);
      fallible.clear();
    }
    if (stillSinking == 0) {
      return false;
    }
    for (NamedExpression item : project.items()) {
      if (item instanceof Alias && item.expression() instanceof Column source) {
        for (Name name : takeNames(item)) {
          name.column = source;
          namesById.computeIfAbsent(source.id(), id -> new ArrayList<>()).add(name);
        }
      }
    }
    projects.add(project);
    filters.add(new ArrayList<>());
    return true;
  }

  private List<Name> takeNames(NamedExpression item) {
    List<Name> names = namesById.remove(item.column().id());
    return names == null ? List.of() : names;
  }

  private void stop(Sinking sinking) {
    if (!sinking.hasStopped) {
      sinking.hasStopped = true;
      stillSinking--;
      Expression renamed =
          sinking.conjunct.transformUp(Trait.COLUMN, node -> rename(node, sinking.names));
      filters.get(projects.size()).add(new Stopped(renamed, sinking.level, sinking.position));
    }
  }

  private static Expression rename(Expression node, Map<Integer, Name> names) {
    Name name = node instanceof Column column ? names.get(column.id()) : null;
    return name == null ? node : name.column;
  }

  private LogicalPlan rebuildOver(LogicalPlan bottom) {
    LogicalPlan plan = bottom;
    for (int i = projects.size(); i >= 0; i--) {
      // The conjuncts of a lower filter were met first.
      filters
          .get(i)
          .sort(
              Comparator.comparingInt(Stopped::level)
                  .reversed()
                  .thenComparingInt(Stopped::position));
      plan = Filter.of(filters.get(i).stream().map(Stopped::conjunct).toList(), plan);
      plan = i == 0 ? plan : projects.get(i - 1).withChild(plan);
    }
    return plan;
  }
}
