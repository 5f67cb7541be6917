package dev.fixpoint.optimizer.joinorder;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.cost.Estimate;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.optimizer.joingraph.EqualColumns;
import dev.fixpoint.optimizer.joingraph.JoinGraph;
import dev.fixpoint.optimizer.joingraph.JoinInput;
import dev.fixpoint.optimizer.joingraph.Requirement;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Which conjuncts belong to each step. Each goes to the first step that has all that it requires.
 */
final class Placements {
  private final JoinGraph graph;

  Placements(JoinGraph graph) {
    this.graph = graph;
  }

  /** The filter of one input of inner joins, which includes equalities among its own columns. */
  Array<Expression> ofInput(JoinInput input) {
    List<Expression> conjuncts = new ArrayList<>();
    if (input.join() == null) {
      for (EqualColumns equal : graph.classes()) {
        for (int i = 0; i < equal.columns().size(); i++) {
          if (equal.ownerAt(i) == input.bit()
              && !equal.columns().get(i).equals(equal.in(input.bit()))) {
            conjuncts.add(Expressions.equal(equal.in(input.bit()), equal.columns().get(i)));
          }
        }
      }
      addConditions(input.bit(), input.bit(), 0, 0, conjuncts);
    }
    return Array.ofAll(conjuncts);
  }

  /**
   * One equality for each class that both sides have, so that none counts twice, and then the other
   * conjuncts.
   */
  Array<Expression> ofInnerJoin(Candidate left, Candidate right) {
    List<Expression> conjuncts = new ArrayList<>();
    for (EqualColumns equal : graph.classes()) {
      if (connects(equal, left, right)) {
        conjuncts.add(Expressions.equal(equal.in(left.visible()), equal.in(right.visible())));
      }
    }
    conjuncts.addAll(conditionsOf(left, right));
    return Array.ofAll(conjuncts);
  }

  /**
   * A join on {@link #ofInnerJoin}. The search tries many, so it avoids building the equalities.
   */
  Estimate estimate(JoinType type, Candidate left, Candidate right) {
    if (!graph.conditions().isEmpty() && !conditionsOf(left, right).isEmpty()) {
      return left.estimate().join(type, right.estimate(), ofInnerJoin(left, right));
    }
    List<Expression> leftKeys = new ArrayList<>(2);
    List<Expression> rightKeys = new ArrayList<>(2);
    for (EqualColumns equal : graph.classes()) {
      if (connects(equal, left, right)) {
        leftKeys.add(equal.in(left.visible()));
        rightKeys.add(equal.in(right.visible()));
      }
    }
    return left.estimate().join(type, right.estimate(), leftKeys, rightKeys, Array.empty());
  }

  private static boolean connects(EqualColumns equal, Candidate left, Candidate right) {
    return (equal.inputs() & left.inputs()) != 0 && (equal.inputs() & right.inputs()) != 0;
  }

  private List<Expression> conditionsOf(Candidate left, Candidate right) {
    List<Expression> conjuncts = new ArrayList<>();
    addConditions(
        left.inputs() | right.inputs(),
        left.visible() | right.visible(),
        left.inputs(),
        right.inputs(),
        conjuncts);
    return conjuncts;
  }

  /**
   * A dependent input's own join, restated over the left side's columns. Its children are still the
   * written ones.
   */
  Join ofDependentJoin(Candidate left, JoinInput input) {
    return (Join)
        requireNonNull(input.join())
            .mapExpressions(
                expression ->
                    graph.restate(expression, graph.requirementOf(input), left.visible()));
  }

  /** The filter above a dependent input's join. */
  Array<Expression> afterDependentJoin(Candidate left, JoinInput input) {
    List<Expression> conjuncts = new ArrayList<>();
    addConditions(left.inputs() | input.bit(), left.visible(), left.inputs(), 0, conjuncts);
    return Array.ofAll(conjuncts);
  }

  private void addConditions(
      long inputs, long visible, long left, long right, List<Expression> conjuncts) {
    for (JoinGraph.Condition condition : graph.conditions()) {
      Requirement requirement = condition.requirement();
      if (requirement.isMetBy(inputs)
          && !requirement.isMetBy(left)
          && !requirement.isMetBy(right)) {
        conjuncts.add(graph.restate(condition.conjunct(), requirement, visible));
      }
    }
  }
}
