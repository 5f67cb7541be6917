package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.rule.RowWiseNode;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;

/**
 * Computes a correlated plan for all members of a domain at once, after Neumann and Kemper,
 * "Unnesting Arbitrary Queries".
 *
 * <p>What does not depend on the outer row is joined with the domain. Every node above reads the
 * domain's columns in place of the outer ones, hands the keys on, and keeps the members apart: it
 * groups, partitions or joins by the keys too.
 */
final class DecorrelateInnerQuery {
  private final OuterDomain domain;
  private final Dependence dependence;
  private final RuleContext context;
  private final ColumnIds ids;

  DecorrelateInnerQuery(OuterDomain domain, boolean exact, RuleContext context) {
    this.domain = domain;
    this.dependence = new Dependence(ColumnSet.of(domain.correlated()), exact);
    this.context = context;
    this.ids = context.ids();
  }

  Keyed of(LogicalPlan plan) {
    if (!dependence.holdsFor(plan)) {
      OrderedRows ordered = OrderedRows.of(plan, ids);
      Keyed members = domain.members();
      return members.withPlan(
          ordered.restore(new Join(JoinType.INNER, members.plan(), ordered.rows(), Literal.TRUE)));
    }
    if (DeepStack.isNeededFor(plan.height())) {
      return DeepStack.call(() -> of(plan));
    }
    context.deadline().check();
    LogicalPlan node = withJoinsForSubqueries(plan);
    if (node instanceof LateralJoin join) {
      return of(RewriteLateralSubquery.unnested(join, context));
    } else if (node instanceof Join join) {
      return ofJoin(join);
    } else if (node instanceof Aggregate aggregate && aggregate.isGlobal()) {
      return ofGlobal(aggregate);
    } else if (node instanceof UnaryPlan unary) {
      return ofUnary(unary);
    } else if (node instanceof RowWiseNode) {
      Keyed input = inputOf(node, node.children().head());
      return input.withPlan(readingFrom(input, node).withChildren(Array.of(input.plan())));
    } else if (node instanceof Values values) {
      return of(Plans.asProjections(values, ids));
    } else if (node instanceof CombiningPlan combining) {
      return ofCombining(combining);
    }
    return ofCte(node);
  }

  /** A subquery over a correlated CTE shows its correlation only here. */
  private LogicalPlan withJoinsForSubqueries(LogicalPlan node) {
    return node.subqueries().exists(dependence::isCorrelated)
        ? new Unnesting(
                context, plan -> !plan.outerReferences().isEmpty() || dependence.isCorrelated(plan))
            .of(node)
        : node;
  }

  private Keyed ofUnary(UnaryPlan original) {
    Keyed input = inputOf(original, original.child());
    UnaryPlan node = (UnaryPlan) readingFrom(input, original);
    if (node instanceof Project project) {
      return input.withPlan(
          Plans.exposing(new Project(project.items(), input.plan()), input.columns()));
    } else if (node instanceof GroupingSets sets) {
      return new KeyedGroupingSets(domain, ids).of(sets, input);
    } else if (node instanceof Aggregate || node instanceof Distinct) {
      return domain.keyedBy(Partitioning.of(node, input.plan(), input.keys(), ids), input.keys());
    } else if (node instanceof Window || node instanceof Limit) {
      return input.withPlan(Partitioning.of(node, input.plan(), input.keys(), ids));
    }
    return input.withPlan(node.withChild(input.plan()));
  }

  /** A member without rows forms no group, and gets its row from a left join. */
  private Keyed ofGlobal(Aggregate aggregate) {
    PaddedAggregate padded = PaddedAggregate.of(aggregate, ids);
    Keyed all = domain.padding(ofUnary(padded.grouped()));
    Array<NamedExpression> items = padded.values().zipWith(aggregate.output(), Alias::new);
    return all.withPlan(Plans.exposing(new Project(items, all.plan()), all.columns()));
  }

  private Keyed ofJoin(Join join) {
    JoinType type = join.type();
    boolean keepsRight = type.padsLeft();
    boolean onRight = keepsRight || dependence.holdsFor(join.right());
    boolean onLeft =
        !onRight
            || (type != JoinType.INNER && type != JoinType.RIGHT)
            || dependence.holdsFor(join.left());
    if (onLeft != onRight) {
      Keyed side = inputOf(join, onLeft ? join.left() : join.right());
      Join bound = (Join) readingFrom(side, join);
      return side.withPlan(
          bound.withSides(onLeft ? side.plan() : join.left(), onLeft ? join.right() : side.plan()));
    }
    Keyed left = inputOf(join, join.left());
    Keyed right = of(join.right());
    Join bound = (Join) readingFrom(left, join);
    Expression condition = And.of(Plans.agree(left.keys(), right.keys()), bound.condition());
    Join joined = bound.with(left.plan(), right.plan(), condition);
    if (type != JoinType.FULL) {
      return (keepsRight ? right : left).withPlan(joined);
    }
    Array<Alias> keys =
        left.keys()
            .zipWith(
                right.keys(), (l, r) -> ids.alias(Expressions.coalesce(Array.of(l, r)), l.name()));
    return domain.keyedBy(Plans.extended(joined, keys.asJava()), keys.map(Alias::column));
  }

  /** Rows of different members differ in their keys, so no set operation confuses them. */
  private Keyed ofCombining(CombiningPlan node) {
    Keyed first = of(node.children().head());
    Array<Column> keys = first.keys().map(ids::freshLike);
    if (node instanceof RecursiveUnion recursion) {
      dependence.addCte(recursion.id(), keys);
    }
    Array<LogicalPlan> inputs =
        node.children()
            .zipWithIndex(
                (child, i) -> {
                  Keyed input = i == 0 ? first : of(child);
                  return Project.of(child.output().appendAll(input.keys()), input.plan());
                });
    return domain.keyedBy(node.with(inputs, node.output().appendAll(keys)), keys);
  }

  private Keyed ofCte(LogicalPlan node) {
    if (node instanceof With with) {
      LogicalPlan definition = with.definition();
      if (dependence.holdsFor(definition)) {
        Keyed keyed = of(definition);
        dependence.addCte(with.id(), keyed.keys());
        definition = keyed.plan();
      }
      Keyed body = of(with.body());
      return body.withPlan(with.with(definition, body.plan()));
    } else if (node instanceof CteRef ref) {
      Array<Column> sources = dependence.keysOfCte(ref.cteId());
      Array<Column> keys = sources.map(ids::freshLike);
      return domain.keyedBy(
          new CteRef(
              ref.cteId(),
              ref.name(),
              ref.output().appendAll(keys),
              ref.sources().appendAll(sources)),
          keys);
    }
    RecursiveRef ref = (RecursiveRef) node;
    Array<Column> keys = dependence.keysOfCte(ref.unionId()).map(ids::freshLike);
    return domain.keyedBy(new RecursiveRef(ref.unionId(), ref.output().appendAll(keys)), keys);
  }

  /** A child of a node, with the correlated values if the node reads them. */
  private Keyed inputOf(LogicalPlan node, LogicalPlan child) {
    Keyed own =
        node instanceof Filter filter && !dependence.holdsFor(child)
            ? domain.membersAmong(child, filter.conjuncts())
            : null;
    Keyed input = own == null ? of(child) : own;
    if (!input.values().isEmpty() || !dependence.readsValues(node)) {
      return input;
    }
    OrderedRows ordered = OrderedRows.of(input.plan(), ids);
    Keyed members = domain.members();
    Expression sameMember = Plans.agree(input.keys(), members.keys());
    return members.withPlan(
        ordered.restore(new Join(JoinType.INNER, ordered.rows(), members.plan(), sameMember)));
  }

  /** The node with the input's values in place of the outer columns. */
  private LogicalPlan readingFrom(Keyed input, LogicalPlan node) {
    return dependence.readsValues(node)
        ? node.mapExpressions(Substitution.of(domain.correlated(), input.values())::apply)
        : node;
  }
}
