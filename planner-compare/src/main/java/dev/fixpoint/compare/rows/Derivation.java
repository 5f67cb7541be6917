package dev.fixpoint.compare.rows;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Volatility;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.PlanExpression;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Works out what the tables must hold for a plan to give a row. It walks the plan from the top,
 * asks each input for a row, and gives each scan a row of unknown cells. Conditions become goals on
 * those.
 *
 * <pre>
 * SELECT t.a FROM t JOIN u ON t.a = u.a GROUP BY t.a HAVING sum(u.b) &gt; 300
 *
 * rows   t (c0)   u (c1, c2)   u (c3, c4)
 * goals  c0 = c1   c0 = c3   c2 + c4 &gt; 300
 * </pre>
 *
 * Chance decides the branch of a union, the size of a group, and whether an outer join matches. It
 * ignores that other rows may join or group with these, so the result is a guess, to be run.
 */
final class Derivation {
  private static final int USUAL_ROWS = 30;
  private static final int MOST_STEPS = 20_000;
  private static final int LARGEST_VALUE = 3_000;
  private static final int ATTEMPTS = 5;

  private final Cells cells;
  private final DraftRows rows;
  private final Draws draws;
  private final ValuePool pool;
  private final Map<Integer, LogicalPlan> ctes = new HashMap<>();
  private final List<Expression> goals = new ArrayList<>();
  private final List<Expression> openConditions = new ArrayList<>();
  private Array<Integer> largeSizes;
  private Array<Column> ctePath = Array.empty();
  private int steps;

  /** One group or limit may get as many rows as one of the large sizes. */
  Derivation(Cells cells, DraftRows rows, Draws draws, ValuePool pool, Array<Integer> largeSizes) {
    this.cells = cells;
    this.rows = rows;
    this.draws = draws;
    this.pool = pool;
    this.largeSizes = largeSizes;
  }

  /** What must be true for the rows that were derived. */
  List<Expression> goals() {
    return goals;
  }

  /** The conditions that only decide values, and may be true or false. */
  List<Expression> openConditions() {
    return openConditions;
  }

  void derive(LogicalPlan plan) {
    rows.repeat(draws.oneOf(1, 1, 1, 2, 2, 3), () -> row(plan, Map.of()));
  }

  /** The values of one row of a plan by column id, with those of the enclosing queries' rows. */
  private Map<Integer, Expression> row(LogicalPlan plan, Map<Integer, Expression> outer) {
    if (++steps > MOST_STEPS) {
      return outer;
    } else if (plan instanceof Relation relation) {
      return with(
          outer,
          plan.output(),
          rows.rowFor(ctePath.appendAll(plan.output().take(1)), relation.table()));
    } else if (plan instanceof Filter filter) {
      return satisfying(filter.condition(), () -> row(filter.child(), outer));
    } else if (plan instanceof Project project) {
      Map<Integer, Expression> input = row(project.child(), outer);
      return with(
          outer, plan.output(), project.items().map(item -> shown(item.expression(), input)));
    } else if (plan instanceof JoinPlan join) {
      return join(join, outer);
    } else if (plan instanceof Aggregate aggregate) {
      return group(aggregate, aggregate.keys().map(NamedExpression::expression), outer);
    } else if (plan instanceof GroupingSets sets) {
      return group(sets, sets.keys().map(Alias::expression), outer);
    } else if (plan instanceof Window window) {
      return group(window, window.partitionBy(), outer);
    } else if (plan instanceof Distinct distinct) {
      return group(distinct, Array.narrow(plan.output()), outer);
    } else if (plan instanceof Limit limit) {
      return rows.repeat(sizeFor(limit), () -> row(limit.child(), outer)).head();
    } else if (plan instanceof With with) {
      ctes.put(with.id(), with.definition());
      return row(with.body(), outer);
    } else if (plan instanceof CteRef ref && ctes.containsKey(ref.cteId())) {
      return cte(ref, outer);
    } else if (plan instanceof Values values && values.rowCount() > 0) {
      return with(
          outer,
          plan.output(),
          values.row(draws.below(values.rowCount())).map(cell -> value(cell, outer, true)));
    } else if (plan instanceof CombiningPlan) {
      return combined(plan, outer);
    }
    Map<Integer, Expression> row = new HashMap<>(outer);
    plan.children().forEach(child -> row.putAll(row(child, outer)));
    return row;
  }

  /** Starts again if a goal is false whatever the cells, as after a union's wrong branch. */
  private Map<Integer, Expression> satisfying(
      Expression condition, Supplier<Map<Integer, Expression>> derive) {
    int rowCount = rows.size();
    int goalCount = goals.size();
    for (int attempt = 1; ; attempt++) {
      Map<Integer, Expression> row = derive.get();
      Array<Expression> wanted = And.conjuncts(value(condition, row, true));
      if (attempt == ATTEMPTS
          || steps > MOST_STEPS / 10
          || wanted.forAll(
              goal -> !goal.references().isEmpty() || Boolean.TRUE.equals(cells.evaluate(goal)))) {
        wanted.forEach(goals::add);
        return row;
      }
      rows.truncate(rowCount);
      goals.subList(goalCount, goals.size()).clear();
    }
  }

  private Map<Integer, Expression> join(JoinPlan join, Map<Integer, Expression> outer) {
    JoinType type = join.type();
    if (type == JoinType.ANTI || type == JoinType.MARK) {
      Map<Integer, Expression> left = row(join.left(), outer);
      if (type == JoinType.MARK) {
        Expression test = And.of(join.condition(), join.markTest());
        return with(
            left,
            Array.of(join.markColumn()),
            Array.of(hasMatch(join.right(), test, left, draws.percent(50))));
      }
      goals.add(Expressions.not(hasMatch(join.right(), join.condition(), left, false)));
      return left;
    }
    boolean padsRight = type.padsRight() && draws.percent(30);
    if (padsRight || (type.padsLeft() && draws.percent(30))) {
      LogicalPlan missing = padsRight ? join.right() : join.left();
      Map<Integer, Expression> kept = row(padsRight ? join.left() : join.right(), outer);
      goals.add(Expressions.not(hasMatch(missing, join.condition(), kept, false)));
      return with(
          kept, missing.output(), missing.output().map(column -> Literal.nullOf(column.type())));
    }
    return satisfying(join.condition(), () -> row(join.right(), row(join.left(), outer)));
  }

  /**
   * The condition under which a plan has a row that passes a test. Often the row meets all of its
   * goals but one, so that the condition is that one, and failing it is a near miss.
   */
  private Expression hasMatch(
      LogicalPlan plan, Expression test, Map<Integer, Expression> outer, boolean wanted) {
    if (!wanted && draws.percent(35)) {
      return Literal.FALSE;
    }
    int start = goals.size();
    satisfying(test, () -> row(plan, outer));
    List<Expression> own = goals.subList(start, goals.size());
    if (own.isEmpty() || draws.percent(wanted ? 40 : 85)) {
      return own.isEmpty()
          ? Literal.TRUE
          : own.remove(draws.percent(30) ? own.size() - 1 : draws.below(own.size()));
    }
    Expression all = And.of(own);
    own.clear();
    return all;
  }

  /** A row of a node that merges or partitions its input by keys. */
  private Map<Integer, Expression> group(
      UnaryPlan node, Array<Expression> keys, Map<Integer, Expression> outer) {
    Array<Map<Integer, Expression>> members =
        rows.repeat(groupSize(node), () -> row(node.child(), outer));
    Array<Expression> shared = keys.map(key -> shown(key, members.head()));
    for (Map<Integer, Expression> member : members.tail()) {
      keys.zipWith(
              shared, (key, first) -> Expressions.nullSafeEqual(first, value(key, member, true)))
          .reject(goal -> goal.argument(0).equals(goal.argument(1)))
          .forEach(goals::add);
    }
    Map<Integer, Expression> row = new HashMap<>(members.head());
    for (Expression entry : node.expressions()) {
      if (entry instanceof Alias alias) {
        Expression function =
            alias.expression() instanceof WindowCall call ? call.function() : alias.expression();
        if (function instanceof AggregateCall call) {
          Array<Expression> inputs = call.arguments().append(call.filter());
          Array<Array<Expression>> values =
              members.map(member -> inputs.map(input -> shown(input, member)));
          varyWithinGroup(values.head().head(), values.last().head());
          row.put(alias.column().id(), GroupValue.of(call, values));
        } else if (keys.contains(function)) {
          row.put(alias.column().id(), shared.get(keys.indexOf(function)));
        }
      }
    }
    return row;
  }

  /** A group whose values all agree cannot tell a test of its rows from a test of an aggregate. */
  private void varyWithinGroup(Expression first, Expression last) {
    if (!first.equals(last) && first.type().isOrderable()) {
      openConditions.add(Expressions.compare(Operator.LESS, first, last));
    }
  }

  private int groupSize(UnaryPlan node) {
    if (!largeSizes.isEmpty() && !(node instanceof Distinct) && draws.percent(50)) {
      return takeLarge(draws.pick(largeSizes) + draws.oneOf(0, 0, 1), node instanceof Window);
    }
    return rows.size() > USUAL_ROWS ? 1 : draws.oneOf(1, 1, 2, 2, 2, 3);
  }

  private int sizeFor(Limit limit) {
    if (limit.end() <= Integer.MAX_VALUE
        && largeSizes.contains((int) limit.end())
        && draws.percent(70)) {
      return takeLarge((int) limit.end() + 1, true);
    }
    return limit.end() > 3 || rows.size() > USUAL_ROWS
        ? 1
        : (int) limit.offset() + 1 + draws.below((int) limit.count() + 1);
  }

  private int takeLarge(int size, boolean rowsShouldDiffer) {
    largeSizes = Array.empty();
    if (rowsShouldDiffer && draws.percent(70)) {
      pool.spreadOut();
    }
    return size;
  }

  private Map<Integer, Expression> cte(CteRef ref, Map<Integer, Expression> outer) {
    Array<Column> path = ctePath;
    ctePath = path.appendAll(ref.output().take(1));
    Map<Integer, Expression> source = row(requireNonNull(ctes.get(ref.cteId())), outer);
    ctePath = path;
    return with(outer, ref.output(), valuesOf(ref.sources(), source));
  }

  private Map<Integer, Expression> combined(LogicalPlan plan, Map<Integer, Expression> outer) {
    LogicalPlan first =
        plan instanceof Union ? draws.pick(plan.children()) : plan.children().head();
    Array<Expression> values = valuesOf(first.output(), row(first, outer));
    if (plan instanceof SetOperation operation) {
      boolean wanted = operation.type() == SetOperation.Type.INTERSECT;
      Expression same =
          And.of(first.output().zipWith(operation.right().output(), Expressions::nullSafeEqual));
      Expression match =
          hasMatch(operation.right(), same, with(outer, first.output(), values), wanted);
      And.conjuncts(wanted ? match : Expressions.not(match)).forEach(goals::add);
    }
    return with(outer, plan.output(), values);
  }

  /** The value of an expression that a node computes; its conditions are left open. */
  private Expression shown(Expression expression, Map<Integer, Expression> row) {
    Expression value = value(expression, row, draws.percent(50));
    if (!(expression instanceof Column)) {
      value.walk(
          part -> {
            boolean isCondition =
                part.type().is(TypeKind.BOOLEAN)
                    && !(part instanceof Lambda || part instanceof Literal);
            if (isCondition) {
              openConditions.add(part);
            }
            return !isCondition && !(part instanceof Lambda);
          });
    }
    return value;
  }

  /** An expression over cells. {@code wanted} says whether it had better be true or false. */
  private Expression value(Expression expression, Map<Integer, Expression> row, boolean wanted) {
    if (expression instanceof Column column) {
      Expression known = row.get(column.id());
      return known == null || known.size() > LARGEST_VALUE ? anyValue(column.type()) : known;
    } else if (expression instanceof Subquery subquery) {
      Array<Column> columns = subquery.plan().output();
      return subquery.kind() == Subquery.Kind.SCALAR
          ? value(columns.head(), row(subquery.plan(), row), wanted)
          : hasMatch(
              subquery.plan(),
              And.of(subquery.operands().zipWith(columns, Expressions::equal)),
              row,
              wanted);
    } else if (expression instanceof PlanExpression
        || (expression instanceof Call call
            && call.routine().volatility() == Volatility.NONDETERMINISTIC)) {
      return anyValue(expression.type());
    }
    return expression.mapChildren(
        child -> value(child, row, wanted != expression.is(Operator.NOT)));
  }

  private Expression anyValue(DataType type) {
    return cells.add(type, true, pool.next(type, false));
  }

  private Array<Expression> valuesOf(Array<Column> columns, Map<Integer, Expression> row) {
    return columns.map(column -> value(column, row, true));
  }

  private static Map<Integer, Expression> with(
      Map<Integer, Expression> row, Array<Column> columns, Array<? extends Expression> values) {
    Map<Integer, Expression> wider = new HashMap<>(row);
    for (int i = 0; i < columns.size(); i++) {
      wider.put(columns.get(i).id(), values.get(i));
    }
    return wider;
  }
}
