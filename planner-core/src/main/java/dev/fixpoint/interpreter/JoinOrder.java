package dev.fixpoint.interpreter;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Lets a filter over inner joins run without their cross product. It joins the inputs one by one,
 * next always one that a conjunct connects with those before, and applies each conjunct as soon as
 * its inputs are there.
 *
 * <p>Only a conjunct that is deterministic and cannot fail moves. The others come last and in their
 * written order, so they meet no row that they would not have met in the plan as written.
 */
final class JoinOrder {
  /** A conjunct, and the positions of the inputs that it reads. */
  private record Conjunct(Expression condition, BitSet inputs) {}

  private final List<LogicalPlan> inputs = new ArrayList<>();
  private final List<Conjunct> waiting = new ArrayList<>();
  private final List<Expression> unmovable = new ArrayList<>();
  private final BitSet joined = new BitSet();

  private JoinOrder(Filter filter) {
    List<Expression> conditions = new ArrayList<>();
    flatten(filter.child(), conditions);
    filter.conjuncts().forEach(conditions::add);
    for (Expression condition : conditions) {
      if (isMovable(condition)) {
        waiting.add(new Conjunct(condition, inputsOf(condition)));
      } else {
        unmovable.add(condition);
      }
    }
  }

  static boolean appliesTo(Filter filter) {
    return isReorderable(filter.child());
  }

  /** A plan with the filter's columns and rows. */
  static LogicalPlan of(Filter filter) {
    return new Project(filter.output(), new JoinOrder(filter).joinAll());
  }

  private LogicalPlan joinAll() {
    LogicalPlan plan = add(0);
    for (int count = 2; count <= inputs.size(); count++) {
      LogicalPlan next = add(nextInput());
      List<Expression> conditions = takeConjunctsWithin(joined);
      if (count == inputs.size()) {
        conditions.addAll(unmovable);
      }
      plan = new Join(JoinType.INNER, plan, next, And.of(conditions));
    }
    return plan;
  }

  /** Counts an input as joined, and gives it under the conjuncts that need no other. */
  private LogicalPlan add(int input) {
    BitSet alone = new BitSet();
    alone.set(input);
    joined.set(input);
    return Filter.of(takeConjunctsWithin(alone), inputs.get(input));
  }

  /** An input that an equality connects; else one that any conjunct does; else the first left. */
  private int nextInput() {
    int connected = -1;
    for (Conjunct conjunct : waiting) {
      BitSet missing = missingFrom(joined, conjunct);
      if (missing.cardinality() == 1 && conjunct.inputs().intersects(joined)) {
        if (JoinKeys.isEquality(conjunct.condition())) {
          return missing.nextSetBit(0);
        }
        connected = connected < 0 ? missing.nextSetBit(0) : connected;
      }
    }
    return connected < 0 ? joined.nextClearBit(0) : connected;
  }

  private List<Expression> takeConjunctsWithin(BitSet available) {
    List<Expression> taken = new ArrayList<>();
    waiting.removeIf(
        conjunct -> missingFrom(available, conjunct).isEmpty() && taken.add(conjunct.condition()));
    return taken;
  }

  private void flatten(LogicalPlan plan, List<Expression> conditions) {
    if (isReorderable(plan)) {
      plan.children().forEach(side -> flatten(side, conditions));
      ((Join) plan).conjuncts().forEach(conditions::add);
    } else {
      inputs.add(plan);
    }
  }

  private BitSet inputsOf(Expression condition) {
    BitSet read = new BitSet();
    for (int i = 0; i < inputs.size(); i++) {
      read.set(i, condition.references().intersects(inputs.get(i).outputSet()));
    }
    return read;
  }

  private static BitSet missingFrom(BitSet available, Conjunct conjunct) {
    BitSet missing = (BitSet) conjunct.inputs().clone();
    missing.andNot(available);
    return missing;
  }

  private static boolean isReorderable(LogicalPlan plan) {
    return plan instanceof Join join
        && join.type() == JoinType.INNER
        && isMovable(join.condition());
  }

  private static boolean isMovable(Expression condition) {
    return condition.isDeterministic() && !condition.canFail();
  }
}
