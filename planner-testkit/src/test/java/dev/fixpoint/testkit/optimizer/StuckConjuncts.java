package dev.fixpoint.testkit.optimizer;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the conjuncts on one input of a join that stand on or above the join, although they could
 * pass it. It shares no code with the rules that move them.
 */
final class StuckConjuncts {
  private StuckConjuncts() {}

  static List<Expression> in(LogicalPlan plan) {
    List<Expression> stuck = new ArrayList<>();
    plan.forEachWithSubqueries(
        node -> {
          if (node instanceof Filter filter) {
            filter
                .conjuncts()
                .takeWhile(Expression::isDeterministic)
                .filter(conjunct -> couldPassAJoin(conjunct.references(), filter.child()))
                .forEach(stuck::add);
          } else if (node instanceof Join join && join.condition().isDeterministic()) {
            join.conjuncts()
                .filter(conjunct -> couldLeave(conjunct.references(), join))
                .forEach(stuck::add);
          }
        });
    return stuck;
  }

  private static boolean couldLeave(ColumnSet read, Join join) {
    return switch (join.type()) {
      case INNER, SEMI -> isOn(read, join.left()) || isOn(read, join.right());
      case LEFT, SINGLE, ANTI, MARK -> isOn(read, join.right());
      case RIGHT -> isOn(read, join.left());
      case FULL -> false;
    };
  }

  private static boolean couldPassAJoin(ColumnSet read, LogicalPlan node) {
    if (node.expressionsContain(Trait.NONDETERMINISTIC)) {
      return false;
    }
    if (node instanceof Join join) {
      return switch (join.type()) {
        case INNER -> isOn(read, join.left()) || isOn(read, join.right());
        case LEFT, SINGLE, SEMI, ANTI, MARK -> isOn(read, join.left());
        case RIGHT -> isOn(read, join.right());
        case FULL -> false;
      };
    }
    if (node instanceof Project project) {
      return couldPassAJoinBelow(read, project.items(), project.child());
    }
    if (node instanceof Aggregate aggregate) {
      // A group of doubles may hold both zeros, which a conjunct could tell apart.
      return couldPassAJoinBelow(
          read,
          aggregate.keys().filter(key -> key.type().equalMeansIdentical()),
          aggregate.child());
    }
    return (node instanceof Filter || node instanceof Sort || node instanceof SubqueryAlias)
        && couldPassAJoin(read, node.children().head());
  }

  private static boolean couldPassAJoinBelow(
      ColumnSet read, Array<NamedExpression> entries, LogicalPlan input) {
    Array<NamedExpression> handedOn =
        entries.filter(
            entry -> read.contains(entry.column()) && entry.expression() instanceof Column);
    return handedOn.size() == read.size()
        && couldPassAJoin(ColumnSet.referencedBy(handedOn), input);
  }

  private static boolean isOn(ColumnSet read, LogicalPlan side) {
    return !read.isEmpty() && read.isSubsetOf(side.outputSet());
  }
}
