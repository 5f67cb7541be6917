package dev.fixpoint.facts;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import io.vavr.collection.Array;
import java.util.function.Function;

/** Finds a node's constraints from those of its children. */
final class ConstraintDerivation implements Function<LogicalPlan, Constraints> {
  private final PlanFacts facts;

  ConstraintDerivation(PlanFacts facts) {
    this.facts = facts;
  }

  @Override
  public Constraints apply(LogicalPlan plan) {
    if (plan instanceof Project project) {
      return ofEntries(project.items(), project);
    }
    if (plan instanceof Filter filter) {
      return facts.constraints(filter.child()).and(filter.condition());
    }
    if (plan instanceof JoinPlan join) {
      return ofJoin(join);
    }
    if (plan instanceof With with) {
      return facts.constraints(with.body());
    }
    if (plan instanceof Sort
        || plan instanceof Limit
        || plan instanceof SubqueryAlias
        || plan instanceof Advice
        || plan instanceof Barrier
        || plan instanceof Generate) {
      return facts.constraints(plan.children().get(0));
    }
    return apartFromNotNull(plan).withNotNull(facts.notNull(plan));
  }

  private Constraints apartFromNotNull(LogicalPlan plan) {
    if (plan instanceof Window window) {
      return facts.constraints(window.child());
    }
    if (plan instanceof Distinct distinct) {
      return facts.constraints(distinct.child()).restrictedTo(exactColumns(distinct.output()));
    }
    if (plan instanceof Aggregate aggregate && !aggregate.isGlobal()) {
      return ofKeys(aggregate.keys(), aggregate);
    }
    if (plan instanceof GroupingSets grouping && !grouping.hasEmptySet()) {
      return ofKeys(grouping.keysOfEverySet(), grouping);
    }
    if (plan instanceof SetOperation operation) {
      return byPosition(operation.left(), plan).restrictedTo(exactColumns(plan.output()));
    }
    if (plan instanceof NodeFacts own) {
      return Constraints.NONE.and(And.of(own.predicates(facts))).restrictedTo(plan.outputSet());
    }
    return plan instanceof Union union ? ofUnion(union) : Constraints.NONE;
  }

  private Constraints ofJoin(JoinPlan join) {
    return switch (join.type()) {
      case INNER -> ofMatches(join);
      case SEMI -> ofMatches(join).restrictedTo(join.outputSet());
      case LEFT, SINGLE, ANTI -> facts.constraints(join.left());
      case MARK -> facts.constraints(join.left()).withNotNull(facts.notNull(join));
      case RIGHT -> facts.constraints(join.right());
      case FULL -> Constraints.NONE;
    };
  }

  private Constraints ofMatches(JoinPlan join) {
    return facts.constraintsOfPairs(join).and(join.condition());
  }

  private Constraints ofKeys(Array<? extends NamedExpression> keys, UnaryPlan node) {
    return ofEntries(keys, node).restrictedTo(exactColumns(keys));
  }

  private Constraints ofEntries(Array<? extends NamedExpression> entries, UnaryPlan node) {
    Constraints input = facts.constraints(node.child());
    Constraints known = input;
    ColumnSet.Builder notNull = ColumnSet.builder();
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i) instanceof Alias alias) {
        Expression value = alias.expression();
        if (value instanceof Column original) {
          known = known.withCopy(original, alias.column());
        } else if (value.isNull()) {
          known = known.and(Expressions.isNull(alias.column()));
        } else if (value instanceof Literal && value.type().isOrderable()) {
          known = known.and(Expressions.equal(alias.column(), value));
        } else if (input.implies(Expressions.isNotNull(value))) {
          notNull.add(alias.column());
        }
      }
    }
    return known.withNotNull(notNull.build()).restrictedTo(node.outputSet());
  }

  /** Only what holds in every branch holds of the union. */
  private Constraints ofUnion(Union union) {
    Array<Expression> common = byPosition(union.children().get(0), union).predicates();
    for (int i = 1; i < union.children().size() && !common.isEmpty(); i++) {
      LogicalPlan branch = union.children().get(i);
      Substitution toBranch = Substitution.of(union.output(), branch.output());
      Constraints ofBranch = facts.constraints(branch);
      common = common.filter(predicate -> ofBranch.implies(toBranch.apply(predicate)));
    }
    return Constraints.NONE.and(And.of(common));
  }

  private Constraints byPosition(LogicalPlan input, LogicalPlan combination) {
    Array<Expression> predicates =
        facts.constraints(input).restrictedTo(input.outputSet()).predicates();
    if (predicates.isEmpty()) {
      return Constraints.NONE;
    }
    return Constraints.NONE.and(
        Substitution.of(input.output(), combination.output()).apply(And.of(predicates)));
  }

  /** Where rows are compared, a value may come out as another that equals it: -0.0 as 0.0. */
  private static ColumnSet exactColumns(Array<? extends NamedExpression> entries) {
    return ColumnSet.of(entries.filter(entry -> entry.type().equalMeansIdentical()));
  }
}
