package dev.fixpoint.optimizer;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.executor.RuleExecutor;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.optimizer.expression.BooleanSimplification;
import dev.fixpoint.optimizer.expression.ConstantFolding;
import dev.fixpoint.optimizer.expression.LikeSimplification;
import dev.fixpoint.optimizer.expression.NullPropagation;
import dev.fixpoint.optimizer.expression.OptimizeIn;
import dev.fixpoint.optimizer.expression.SimplifyConditionals;
import dev.fixpoint.optimizer.expression.SimplifyNegation;
import dev.fixpoint.optimizer.expression.UnwrapCastInBinaryComparison;
import dev.fixpoint.optimizer.order.CombineLimits;
import dev.fixpoint.optimizer.order.EliminateLimits;
import dev.fixpoint.optimizer.predicate.PruneFilters;
import dev.fixpoint.optimizer.rowcount.PropagateEmptyRelation;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.ParameterizedLimit;
import dev.fixpoint.plan.PlanExpression;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Puts values into a prepared plan. It is cheap because it visits only the paths to parameters.
 *
 * <pre>
 * Filter(:all OR day &lt; :first + 7, t)  →  Filter(day &lt; 17, t)    for :all = false, :first = 10
 *                                      →  t                      for :all = true
 * </pre>
 *
 * The optimizer's batches are split in two. Those before the negotiation of scans run once, when
 * the plan is prepared. The rest run at each binding, since a source is offered no parameter.
 */
final class ParameterBinder {
  private static final Set<Class<?>> SIMPLIFICATIONS =
      Set.of(
          ConstantFolding.class,
          NullPropagation.class,
          BooleanSimplification.class,
          SimplifyNegation.class,
          SimplifyConditionals.class,
          OptimizeIn.class,
          LikeSimplification.class,
          UnwrapCastInBinaryComparison.class);

  private static final Set<Class<?>> ELIMINATIONS =
      Set.of(
          PruneFilters.class,
          EliminateLimits.class,
          PropagateEmptyRelation.class,
          CombineLimits.class);

  private final Optimizer upToScans;
  private final Optimizer fromScans;
  private final boolean hasLateRules;
  private final boolean strict;
  private final List<ExpressionRule<?>> simplifications = new ArrayList<>();
  private final RuleExecutor eliminations;

  /** Only those rules fold that the optimizer has switched on. */
  ParameterBinder(Optimizer upToScans, Optimizer fromScans, boolean strict) {
    this.upToScans = upToScans;
    this.fromScans = fromScans;
    this.hasLateRules = fromScans.batches().tail().exists(batch -> !batch.rules().isEmpty());
    this.strict = strict;
    Array<Rule> rules = upToScans.batches().flatMap(Batch::rules).distinctBy(Rule::getClass);
    for (Rule rule : rules) {
      if (SIMPLIFICATIONS.contains(rule.getClass())) {
        simplifications.add((ExpressionRule<?>) rule);
      }
    }
    this.eliminations =
        new RuleExecutor(
            Array.of(
                Batch.toFixpoint("Binding")
                    .plus(rules.filter(rule -> ELIMINATIONS.contains(rule.getClass())))));
  }

  LogicalPlan optimizeUpToScans(LogicalPlan analyzed, QueryContext context) {
    return upToScans.optimize(analyzed, context);
  }

  LogicalPlan finish(LogicalPlan plan, QueryContext context) {
    return hasLateRules || plan.contains(Trait.SCAN) ? fromScans.optimize(plan, context) : plan;
  }

  LogicalPlan bind(LogicalPlan open, Map<String, Literal> values, QueryContext caller) {
    RuleContext context =
        new RuleContext(open, strict, Deadline.NONE, caller, upToScans.costSettings());
    Walk walk = new Walk(values, context);
    LogicalPlan bound = walk.plan(open);
    return walk.hasDecidedNode ? eliminations.execute(bound, context, RuleListener.NONE) : bound;
  }

  private final class Walk {
    private final Map<String, Literal> values;
    private final RuleContext context;

    /** Whether a node may now keep all of its rows, or none. */
    private boolean hasDecidedNode;

    Walk(Map<String, Literal> values, RuleContext context) {
      this.values = values;
      this.context = context;
    }

    LogicalPlan plan(LogicalPlan plan) {
      return plan.transformUp(Trait.KNOWN_AT_RUN_TIME, this::node);
    }

    private LogicalPlan node(LogicalPlan open) {
      LogicalPlan node =
          open.mapExpressions(root -> root.transformUp(Trait.KNOWN_AT_RUN_TIME, this::expression));
      if (node instanceof ParameterizedLimit limit) {
        boolean hasCount = !((ParameterizedLimit) open).count().isNull();
        long count = hasCount ? rows(limit.count()) : Limit.ALL;
        hasDecidedNode |= count == 0;
        return new Limit(count, rows(limit.offset()), limit.children().head());
      }
      if (node instanceof Filter filter && filter.condition().isTrue()) {
        return filter.child();
      }
      if (node != open && (node instanceof Filter || node instanceof JoinPlan)) {
        hasDecidedNode |=
            And.conjuncts(node.expressions().head()).exists(Literal.class::isInstance);
      }
      return node;
    }

    private Expression expression(Expression node) {
      if (node instanceof Parameter parameter) {
        return Objects.requireNonNull(values.get(parameter.name()));
      } else if (node instanceof PlanExpression holder) {
        return holder.mapPlan(this::plan);
      }
      Expression simpler = node;
      for (ExpressionRule<?> rule : simplifications) {
        simpler = offer(rule, simpler);
      }
      return simpler;
    }

    private <E extends Expression> Expression offer(ExpressionRule<E> rule, Expression node) {
      boolean isOffered =
          rule.expressionClass().isInstance(node)
              && !(node instanceof NamedExpression || node instanceof SortOrder);
      return isOffered ? rule.apply(rule.expressionClass().cast(node), context) : node;
    }
  }

  private static long rows(Expression count) {
    if (count.isFoldable() && count.constantValue() instanceof Integer rows && rows >= 0) {
      return rows;
    }
    throw new SqlException(
        "INVALID_LIMIT_LIKE_EXPRESSION", "a number of rows must be at least 0, not " + count);
  }
}
