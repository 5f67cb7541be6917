package dev.fixpoint.optimizer.sharing;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Or;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Window;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Fuses two plans that read the same tables in the same way into one plan, from which a filter and
 * a projection restore each.
 *
 * <pre>
 * Filter(a = 1 AND b = 2, t), Filter(a = 1 AND b = 3, t)  →  Filter(a = 1 AND (b = 2 OR b = 3), t)
 *                                                            restored by b = 2, and by b = 3
 * </pre>
 *
 * A fused node has exactly the rows that either original has, and every column of both. One
 * original may be computed where the other is not, so plans with an expression that can fail are
 * fused only if they agree in their rows and in all such expressions.
 */
final class Fusion {
  /**
   * A fused plan. It has the first plan's own columns.
   *
   * @param first the conjuncts that restore the first plan's rows
   */
  record Fused(LogicalPlan plan, Array<Expression> first, Array<Expression> second) {
    Fused over(LogicalPlan parent) {
      return new Fused(parent, first, second);
    }

    boolean hasSameRows() {
      return first.isEmpty() && second.isEmpty();
    }
  }

  /** What each column of the second plan has become, by id. */
  private final Map<Integer, Column> mapping = new HashMap<>();

  private boolean holdsFallible;
  private boolean differs;

  /** Null if the plans cannot be fused. Both must be repeatable. */
  @Nullable Fused of(LogicalPlan first, LogicalPlan second) {
    Fused fused = fuse(first, second);
    return holdsFallible && differs ? null : fused;
  }

  /** A column of the second plan, in the fused one. */
  Column counterpartOf(Column column) {
    return mapping.getOrDefault(column.id(), column);
  }

  private Expression mapped(Expression expression) {
    return expression.transformUp(
        Trait.COLUMN, node -> node instanceof Column column ? counterpartOf(column) : node);
  }

  private @Nullable Fused fuse(LogicalPlan first, LogicalPlan second) {
    if (first.expressionsContain(Trait.SUBQUERY) || second.expressionsContain(Trait.SUBQUERY)) {
      return null;
    } else if (first instanceof Project || second instanceof Project) {
      return projections(first, second);
    } else if (first instanceof Filter || second instanceof Filter) {
      return filters(first, second);
    } else if (first instanceof Window || second instanceof Window) {
      return windows(first, second);
    } else if (first instanceof Join left && second instanceof Join right) {
      return joins(left, right);
    } else if (first instanceof Aggregate left && second instanceof Aggregate right) {
      return aggregates(left, right);
    } else if (first instanceof Union left && second instanceof Union right) {
      return unions(left, right);
    } else if (first instanceof Relation left
        && second instanceof Relation right
        && readAlike(left, right)) {
      right
          .output()
          .forEachWithIndex((column, i) -> mapping.put(column.id(), left.output().get(i)));
      return new Fused(first, Array.empty(), Array.empty());
    }
    return null;
  }

  private static boolean readAlike(Relation first, Relation second) {
    return first.table().name().equals(second.table().name())
        && first.output().size() == second.output().size()
        && second.withDeclaredColumns(first.output()).equals(first);
  }

  private static LogicalPlan below(Class<? extends UnaryPlan> kind, LogicalPlan node) {
    return kind.isInstance(node) ? node.children().head() : node;
  }

  private static Array<Alias> aliasesOf(Class<? extends UnaryPlan> kind, LogicalPlan node) {
    return kind.isInstance(node)
        ? Trees.narrow(node.expressions().filter(Alias.class::isInstance))
        : Array.empty();
  }

  private @Nullable Fused projections(LogicalPlan first, LogicalPlan second) {
    Fused input = fuse(below(Project.class, first), below(Project.class, second));
    if (input == null) {
      return null;
    }
    Array<Alias> computed =
        merge(aliasesOf(Project.class, first), aliasesOf(Project.class, second));
    return input.over(
        Project.of(
            Array.<NamedExpression>narrow(input.plan().output()).appendAll(computed),
            input.plan()));
  }

  /** The first entries, and those of the second that compute something else. */
  private Array<Alias> merge(Array<Alias> first, Array<Alias> second) {
    Map<Expression, Column> known = new HashMap<>();
    first.forEach(entry -> known.put(entry.expression(), entry.column()));
    Set<Expression> asked = new HashSet<>();
    List<Alias> merged = new ArrayList<>(first.asJava());
    for (Alias entry : second) {
      Expression value = mapped(entry.expression());
      asked.add(value);
      Column same = value instanceof Column column ? column : known.get(value);
      if (same == null) {
        merged.add(new Alias(value, entry.column()));
      } else {
        mapping.put(entry.column().id(), same);
      }
    }
    for (Alias entry : merged) {
      if (isFallible(entry.expression())) {
        holdsFallible = true;
        differs |= !known.containsKey(entry.expression()) || !asked.contains(entry.expression());
      }
    }
    return Array.ofAll(merged);
  }

  /** The overflow of an aggregate function itself does not count, as it does not behind a guard. */
  private static boolean isFallible(Expression value) {
    Expression call =
        value instanceof WindowCall window && window.function() instanceof AggregateCall
            ? window.function()
            : value;
    return call instanceof AggregateCall
        ? call.children().exists(Expression::canFail)
        : call.canFail();
  }

  private @Nullable Fused filters(LogicalPlan first, LogicalPlan second) {
    Fused input = fuse(below(Filter.class, first), below(Filter.class, second));
    if (input == null) {
      return null;
    }
    Array<Expression> ofFirst = first instanceof Filter filter ? filter.conjuncts() : Array.empty();
    Array<Expression> ofSecond =
        second instanceof Filter filter ? filter.conjuncts().map(this::mapped) : Array.empty();
    holdsFallible |= ofFirst.appendAll(ofSecond).exists(Expression::canFail);
    Array<Expression> common = ofFirst.retainAll(ofSecond);
    if (common.size() == ofFirst.size() && common.size() == ofSecond.size()) {
      return input.over(Filter.of(common, input.plan()));
    }
    differs = true;
    return either(
        new Fused(
            input.plan(),
            input.first().appendAll(ofFirst.removeAll(common)),
            input.second().appendAll(ofSecond.removeAll(common))),
        common);
  }

  /** Keeps the rows that pass some common conjuncts, and that either original has. */
  private static Fused either(Fused fused, Array<Expression> common) {
    boolean keepsAll = fused.first().isEmpty() || fused.second().isEmpty();
    Array<Expression> conjuncts =
        keepsAll
            ? common
            : common.append(
                Or.of(Array.of(And.of(fused.first()), And.of(fused.second())).distinct()));
    return fused.over(Filter.of(conjuncts, fused.plan()));
  }

  private @Nullable Fused joins(Join first, Join second) {
    JoinType type = first.type();
    Fused left =
        type != second.type() || type == JoinType.MARK || type == JoinType.SINGLE
            ? null
            : fuse(first.left(), second.left());
    Fused right =
        left == null || (type.padsLeft() && !left.hasSameRows())
            ? null
            : fuse(first.right(), second.right());
    if (left == null
        || right == null
        || (type != JoinType.INNER && !right.hasSameRows())
        || !first.conjuncts().toSet().equals(second.conjuncts().map(this::mapped).toSet())) {
      return null;
    }
    holdsFallible |= first.condition().canFail();
    Fused joined =
        new Fused(
            first.withSides(left.plan(), right.plan()),
            left.first().appendAll(right.first()),
            left.second().appendAll(right.second()));
    return left.hasSameRows() || right.hasSameRows() ? joined : either(joined, Array.empty());
  }

  /**
   * A global aggregate takes each plan's rows by a FILTER. Another needs plans that differ by whole
   * groups.
   */
  private @Nullable Fused aggregates(Aggregate first, Aggregate second) {
    Fused input =
        first.isGlobal() != second.isGlobal() || first.keys().size() != second.keys().size()
            ? null
            : fuse(first.child(), second.child());
    if (input == null) {
      return null;
    }
    Array<Expression> keys = first.keys().map(NamedExpression::expression);
    Array<Expression> otherKeys = second.keys().map(key -> mapped(key.expression()));
    if (!keys.toSet().equals(otherKeys.toSet())
        || (!first.isGlobal() && !selectsWholeGroups(input, Array.narrow(first.keys())))) {
      return null;
    }
    holdsFallible |= keys.exists(Expression::canFail);
    Array<Alias> others =
        second.aggregates().map(call -> new Alias(mapped(call.expression()), call.column()));
    Set<Expression> shared =
        first.isGlobal()
            ? Set.of()
            : first
                .aggregates()
                .map(Alias::expression)
                .retainAll(others.map(Alias::expression))
                .toJavaSet();
    Array<Alias> calls =
        merge(
            masked(first.aggregates(), input.first(), shared),
            masked(others, input.second(), shared));
    second
        .keys()
        .forEachWithIndex(
            (key, i) ->
                mapping.put(
                    key.column().id(), first.keys().get(keys.indexOf(otherKeys.get(i))).column()));
    return first.isGlobal()
        ? new Fused(Aggregate.global(calls, input.plan()), Array.empty(), Array.empty())
        : input.over(Aggregate.grouped(first.keys(), calls, input.plan()));
  }

  private static boolean selectsWholeGroups(Fused input, Array<Expression> keys) {
    return ColumnSet.referencedBy(input.first().appendAll(input.second()))
        .isSubsetOf(ColumnSet.among(keys.filter(key -> key.type().equalMeansIdentical())));
  }

  /**
   * The conjuncts of two conditions, without each OR that the others imply. Fusing a third plan
   * restores the first two by {@code a OR b}, which adds nothing to the {@code a} of the first.
   */
  static Array<Expression> both(Array<Expression> first, Array<Expression> second) {
    Array<Expression> all = first.appendAll(second);
    return all.reject(
        conjunct ->
            conjunct instanceof Or
                && conjunct.children().exists(choice -> all.containsAll(And.conjuncts(choice))));
  }

  private static Array<Alias> masked(
      Array<Alias> calls, Array<Expression> mask, Set<Expression> shared) {
    return calls.map(
        entry -> {
          AggregateCall call = (AggregateCall) entry.expression();
          return mask.isEmpty() || shared.contains(call)
              ? entry
              : new Alias(
                  call.withFilter(And.of(both(mask, And.conjuncts(call.filter())))),
                  entry.column());
        });
  }

  /**
   * Column pruning may have left one plan with fewer windows. Those that only the other has are
   * kept.
   */
  private @Nullable Fused windows(LogicalPlan first, LogicalPlan second) {
    int surplus = Integer.compare(windowsAtTop(first), windowsAtTop(second));
    Fused input =
        fuse(
            surplus >= 0 ? first.children().head() : first,
            surplus <= 0 ? second.children().head() : second);
    if (input == null) {
      return null;
    }
    Array<Alias> calls =
        merge(
            surplus >= 0 ? aliasesOf(Window.class, first) : Array.empty(),
            surplus <= 0 ? aliasesOf(Window.class, second) : Array.empty());
    WindowCall one = (WindowCall) calls.head().expression();
    Fused seen =
        new Fused(
            input.plan(),
            surplus >= 0 ? input.first() : Array.empty(),
            surplus <= 0 ? input.second() : Array.empty());
    return calls.forAll(call -> one.sharesWindowWith((WindowCall) call.expression()))
            && selectsWholeGroups(seen, one.partitionBy())
        ? input.over(new Window(calls, input.plan()))
        : null;
  }

  private static int windowsAtTop(LogicalPlan plan) {
    int count = 0;
    for (LogicalPlan node = plan;
        node instanceof Window || node instanceof Project || node instanceof Filter;
        node = node.children().head()) {
      count += node instanceof Window ? 1 : 0;
    }
    return count;
  }

  private @Nullable Fused unions(Union first, Union second) {
    if (first.children().size() != second.children().size()) {
      return null;
    }
    List<LogicalPlan> inputs = new ArrayList<>();
    for (int i = 0; i < first.children().size(); i++) {
      Fused input = fuse(first.children().get(i), second.children().get(i));
      if (input == null || !input.hasSameRows()) {
        return null;
      }
      inputs.add(input.plan());
    }
    Array<Array<Column>> sources =
        Array.range(0, first.output().size())
            .map(position -> first.children().map(input -> input.output().get(position)));
    for (int position = 0; position < second.output().size(); position++) {
      int at = position;
      int same =
          sources.indexOf(second.children().map(input -> counterpartOf(input.output().get(at))));
      if (same < 0) {
        return null;
      }
      mapping.put(second.output().get(position).id(), first.output().get(same));
    }
    return new Fused(
        first.with(
            first.children().zipWith(inputs, (own, fused) -> Project.of(own.output(), fused)),
            first.output()),
        Array.empty(),
        Array.empty());
  }
}
