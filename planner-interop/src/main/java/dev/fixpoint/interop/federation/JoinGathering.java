package dev.fixpoint.interop.federation;

import dev.fixpoint.cost.Estimates;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reorders a tree of inner joins so that the connected tables of each source are joined first. With
 * {@code a} and {@code c} in one source, and {@code b} in another:
 *
 * <pre>
 * Join(b.k = c.k, Join(a.k = b.k, a, b), c)  →  Join(a.k = b.k, Join(a.k = c.k, a, c), b)
 * </pre>
 *
 * Inner joins are associative and commutative, and equality is transitive. Filters, and semi and
 * anti joins, only drop rows, so each is applied as soon as its columns are there; but one that the
 * source cannot run waits until the source's tables are all joined. No source gets a cross product.
 */
final class JoinGathering {
  /** A source does not join two inputs if statistics say that this multiplies the rows to fetch. */
  private static final double MOST_GROWTH = 10;

  private static final double FEW_ROWS = 1_000_000;

  private final SourceChoice choice;
  private final RuleContext context;
  private final UnaryOperator<LogicalPlan> rewriteInput;
  private final List<LogicalPlan> inputs = new ArrayList<>();
  private final List<Join> semiJoins = new ArrayList<>();
  private final List<Expression> conditions = new ArrayList<>();

  /** Columns that equalities make equal. Every part has equated the members that it holds. */
  private final List<List<Column>> classes = new ArrayList<>();

  private JoinGathering(
      UnaryOperator<LogicalPlan> rewriteInput, SourceChoice choice, RuleContext context) {
    this.rewriteInput = rewriteInput;
    this.choice = choice;
    this.context = context;
  }

  /** Another order gives what can fail other rows, which the strict setting forbids. */
  static boolean startsAt(LogicalPlan plan, RuleContext context) {
    return plan instanceof Join join && isMovable(join) && !(context.isStrict() && plan.canFail());
  }

  private static boolean isMovable(Join join) {
    return (join.type() == JoinType.INNER
            || join.type() == JoinType.SEMI
            || join.type() == JoinType.ANTI)
        && join.isDeterministic();
  }

  /** A plan with the root's output and rows. */
  static LogicalPlan of(
      LogicalPlan root,
      UnaryOperator<LogicalPlan> rewriteInput,
      SourceChoice choice,
      RuleContext context) {
    JoinGathering gathering = new JoinGathering(rewriteInput, choice, context);
    gathering.flatten(root);
    return Project.of(root.output(), gathering.joinAll(gathering.partsBySource()));
  }

  private void flatten(LogicalPlan node) {
    if (choice.sourceOf(node) != null) {
      inputs.add(node);
    } else if (node instanceof Project project && project.onlySelectsColumns()) {
      flatten(project.child());
    } else if (node instanceof Filter filter && filter.isDeterministic()) {
      flatten(filter.child());
      conditions.addAll(filter.conjuncts().asJava());
    } else if (node instanceof Join join && isMovable(join)) {
      flatten(join.left());
      if (join.type() == JoinType.INNER) {
        flatten(join.right());
        join.conjuncts().forEach(this::addJoinCondition);
      } else {
        semiJoins.add(join.withSides(join.left(), rewriteInput.apply(join.right())));
      }
    } else {
      inputs.add(rewriteInput.apply(node));
    }
  }

  private void addJoinCondition(Expression condition) {
    if (condition.is(Operator.EQUAL)
        && condition.children().head() instanceof Column left
        && condition.children().last() instanceof Column right
        && !left.equals(right)
        && left.type().equals(right.type())
        && left.type().equalMeansIdentical()
        && isRead(left)
        && isRead(right)) {
      List<Column> members = classOf(left);
      if (!members.contains(right)) {
        List<Column> others = classOf(right);
        classes.remove(others);
        members.addAll(others);
      }
    } else {
      conditions.add(condition);
    }
  }

  /** False for a column of an enclosing query. */
  private boolean isRead(Column column) {
    return inputs.stream().anyMatch(input -> input.outputSet().contains(column));
  }

  private List<Column> classOf(Column column) {
    for (List<Column> members : classes) {
      if (members.contains(column)) {
        return members;
      }
    }
    List<Column> single = new ArrayList<>(List.of(column));
    classes.add(single);
    return single;
  }

  /** One part for each set of connected inputs of a source, and one for each other input. */
  private List<LogicalPlan> partsBySource() {
    List<LogicalPlan> waiting = new ArrayList<>();
    inputs.forEach(input -> waiting.add(restrictInSource(equateOwnColumns(input))));
    List<LogicalPlan> parts = new ArrayList<>();
    while (!waiting.isEmpty()) {
      LogicalPlan part = waiting.remove(0);
      for (int next = bestInSource(part, waiting); next >= 0; next = bestInSource(part, waiting)) {
        part = restrictInSource(applying(joinInSource(part, waiting.remove(next))));
      }
      parts.add(part);
    }
    return parts;
  }

  private LogicalPlan equateOwnColumns(LogicalPlan input) {
    return Filter.of(
        Array.ofAll(classes)
            .flatMap(
                members -> {
                  Array<Column> own = Array.ofAll(members).filter(input.outputSet()::contains);
                  return own.drop(1).map(other -> Expressions.equal(own.head(), other));
                }),
        input);
  }

  private int bestInSource(LogicalPlan part, List<LogicalPlan> candidates) {
    RemoteSource source = choice.sourceOf(part);
    return source == null
        ? -1
        : smallestJoin(
            candidates,
            candidate -> {
              if (!source.equals(choice.sourceOf(candidate))
                  || !connects(joined(part, candidate, open(part, candidate)))) {
                return null;
              }
              Join join = joinInSource(part, candidate);
              return connects(join) && choice.sourceOf(join) != null && !explodes(join)
                  ? join
                  : null;
            });
  }

  private boolean explodes(Join join) {
    Estimates estimates = context.estimates();
    return estimates.of(join).isFromStatistics()
        && estimates.rows(join)
            > Math.max(
                FEW_ROWS,
                MOST_GROWTH * (estimates.rows(join.left()) + estimates.rows(join.right())));
  }

  private Join joinInSource(LogicalPlan left, LogicalPlan right) {
    return joined(
        left, right, choice.pushable(open(left, right), joined(left, right, Array.empty())));
  }

  /** Adds the conditions and semi joins that a part's source can run. */
  private LogicalPlan restrictInSource(LogicalPlan part) {
    if (choice.sourceOf(part) == null) {
      return part;
    }
    Array<Expression> pushed = choice.pushable(readyFor(part.outputSet()), part);
    conditions.removeAll(pushed.asJava());
    LogicalPlan filtered = Filter.of(pushed, part);
    // A condition that stays behind may be the guard of a semi join's.
    boolean hasLeftOut = !readyFor(part.outputSet()).isEmpty();
    return withSemiJoins(
        filtered,
        join -> !(hasLeftOut && join.condition().canFail()) && choice.sourceOf(join) != null);
  }

  /** Joins the parts here. The largest comes first, since the others are held in memory. */
  private LogicalPlan joinAll(List<LogicalPlan> parts) {
    parts.replaceAll(this::restrict);
    parts.sort(Comparator.comparingDouble(part -> -context.estimates().rows(part)));
    LogicalPlan whole = parts.remove(0);
    while (!parts.isEmpty()) {
      LogicalPlan left = whole;
      int next =
          smallestJoin(
              parts,
              part -> {
                Join join = joined(left, part, open(left, part));
                return connects(join) ? join : null;
              });
      LogicalPlan right = parts.remove(next < 0 ? parts.size() - 1 : next);
      whole = restrict(applying(joined(left, right, open(left, right))));
    }
    return whole;
  }

  private LogicalPlan restrict(LogicalPlan part) {
    Array<Expression> ready = readyFor(part.outputSet());
    conditions.removeAll(ready.asJava());
    return withSemiJoins(Filter.of(ready, part), join -> true);
  }

  private LogicalPlan withSemiJoins(LogicalPlan part, Predicate<Join> isWanted) {
    LogicalPlan result = part;
    for (Join original : List.copyOf(semiJoins)) {
      if (original
          .references()
          .intersect(original.left().outputSet())
          .isSubsetOf(part.outputSet())) {
        Join moved = original.withSides(result, original.right());
        if (isWanted.test(moved)) {
          semiJoins.remove(original);
          result = moved;
        }
      }
    }
    return result;
  }

  /** The position of the candidate whose join has the fewest rows, or -1 if none has a join. */
  private int smallestJoin(
      List<LogicalPlan> candidates, Function<LogicalPlan, @Nullable Join> joinWith) {
    int best = -1;
    double fewest = 0;
    for (int i = 0; i < candidates.size(); i++) {
      context.deadline().check();
      Join join = joinWith.apply(candidates.get(i));
      if (join != null && (best < 0 || context.estimates().rows(join) < fewest)) {
        best = i;
        fewest = context.estimates().rows(join);
      }
    }
    return best;
  }

  private Array<Expression> open(LogicalPlan left, LogicalPlan right) {
    return readyFor(left.outputSet().union(right.outputSet()));
  }

  /** The conditions that are not yet applied, and need no other input. */
  private Array<Expression> readyFor(ColumnSet available) {
    ColumnSet.Builder all = ColumnSet.builder();
    inputs.forEach(input -> all.addAll(input.outputSet()));
    ColumnSet missing = all.build().minus(available);
    return Array.ofAll(conditions).reject(condition -> condition.references().intersects(missing));
  }

  /** A join on one equality for each class that both sides have, and on further conditions. */
  private Join joined(LogicalPlan left, LogicalPlan right, Array<Expression> further) {
    List<Expression> keys = new ArrayList<>();
    for (List<Column> members : classes) {
      Array<Column> all = Array.ofAll(members);
      all.find(left.outputSet()::contains)
          .forEach(
              one ->
                  all.find(right.outputSet()::contains)
                      .forEach(other -> keys.add(Expressions.equal(one, other))));
    }
    return new Join(JoinType.INNER, left, right, And.of(further.prependAll(keys)));
  }

  private Join applying(Join join) {
    conditions.removeAll(join.conjuncts().asJava());
    return join;
  }

  private static boolean connects(Join join) {
    return join.conjuncts()
        .exists(
            each ->
                each.references().intersects(join.left().outputSet())
                    && each.references().intersects(join.right().outputSet()));
  }
}
