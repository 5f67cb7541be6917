package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.facts.Constraints;
import dev.fixpoint.facts.Nulls;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.optimizer.expression.DerivedConditions;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The predicates on one input that follow from a condition and from its inputs. */
final class Inference {
  private static final InlinedValues COMPUTED =
      new InlinedValues(
          Trait.COLUMN, (value, input) -> value.height() > 1 && value.contains(Trait.COLUMN));
  private final Expression condition;
  private final RuleContext context;
  private final PlanFacts facts;
  private final List<Expression> found = new ArrayList<>();
  private @Nullable Set<Expression> stated;
  private @Nullable ColumnSet rejected;

  Inference(Expression condition, RuleContext context) {
    this.condition = condition;
    this.context = context;
    this.facts = context.facts();
  }

  static boolean isOnOneColumn(Expression conjunct) {
    return conjunct.references().size() == 1
        && !conjunct.is(Operator.IS_NOT_NULL)
        && Conjuncts.isCopyable(conjunct);
  }

  /** The condition with all that was found after it. */
  Expression extendedCondition() {
    return found.isEmpty() ? condition : And.of(condition, And.of(found));
  }

  /**
   * Finds what the target's rows do not yet show of the given columns.
   *
   * @param source the input whose columns the condition may equate with them
   * @param assumed predicates on one column each that count as true
   */
  void addFor(ColumnSet columns, LogicalPlan target, LogicalPlan source, List<Expression> assumed) {
    int start = found.size();
    for (Expression conjunct : And.conjuncts(condition)) {
      if (conjunct.is(Operator.EQUAL) || conjunct.is(Operator.NULL_SAFE_EQUAL)) {
        for (int i = 0; i < 2; i++) {
          Expression to = conjunct.children().get(i);
          if (conjunct.children().get(1 - i) instanceof Column from
              && standsFor(from, to, columns)) {
            copy(from, to, target, facts.constraints(source), assumed);
          }
        }
      }
    }
    if (source != target) {

      addEqualities(target, facts.constraints(source));
    }
    ColumnSet implied =
        found.size() == start
            ? ColumnSet.EMPTY
            : Nulls.rejectedBy(And.of(found.subList(start, found.size())));
    addNullTests(columns.minus(implied), target);
  }

  /** Whether one of the columns, perhaps widened, has the very value of a column that it equals. */
  private static boolean standsFor(Column from, Expression to, ColumnSet columns) {
    return (to instanceof Cast cast && cast.isLossless() ? cast.child() : to)
            instanceof Column column
        && columns.contains(column)
        && from.type().equalMeansIdentical()
        && from.type().equals(to.type());
  }

  private void copy(
      Column from,
      Expression to,
      LogicalPlan target,
      Constraints source,
      List<Expression> assumed) {
    for (Expression predicate : source.predicatesOn(from)) {
      add(replace(predicate, to), target, assumed);
    }
    for (Expression predicate : assumed) {
      if (predicate.references().contains(from)) {
        add(replace(predicate, to), target, assumed);
      }
    }
    if (source.notNull().contains(from)
        && to instanceof Column column
        && !rejected().contains(column)) {
      add(Expressions.isNotNull(to), target, assumed);
    }
  }

  private Expression replace(Expression predicate, Expression to) {
    Expression copy =
        predicate.transformUp(Trait.COLUMN, node -> node instanceof Column ? to : node);
    return to instanceof Column ? copy : DerivedConditions.simplify(copy, context);
  }

  /** Two columns of the target that equal one value of the source equal each other. */
  private void addEqualities(LogicalPlan target, Constraints source) {
    if (!(condition instanceof And)) {
      return;
    }
    Map<Column, Column> firstPartners = new HashMap<>();
    for (Expression conjunct : condition.children()) {
      for (int i = 0; conjunct.is(Operator.EQUAL) && i < 2; i++) {
        if (conjunct.children().get(i) instanceof Column to
            && conjunct.children().get(1 - i) instanceof Column from
            && standsFor(from, to, target.outputSet())
            && !target.outputSet().contains(from)) {
          Column first = firstPartners.putIfAbsent(source.equivalentTo(from).head(), to);
          if (first != null && !facts.constraints(target).equivalentTo(first).contains(to)) {
            add(Expressions.equal(first, to), target, List.of());
          }
        }
      }
    }
  }

  private void add(Expression predicate, LogicalPlan target, List<Expression> assumed) {
    if (!facts.constraints(target).implies(predicate)
        && !assumed.contains(predicate)
        && FallibleColumns.mayBeAdded(predicate, target)
        && !couldKeepGrowing(predicate, target)
        && stated().add(predicate)) {
      found.add(predicate);
    }
  }

  /**
   * Pushdown inlines a computed column into a copy, which may come back along another equality, and
   * so on without end. So such a column gets only a plain test, which the result no longer is.
   */
  private static boolean couldKeepGrowing(Expression predicate, LogicalPlan target) {
    Expression test = predicate.is(Operator.NOT) ? predicate.children().head() : predicate;
    return test.height() > 2 && COMPUTED.existFor(predicate.references(), target);
  }

  private void addNullTests(ColumnSet columns, LogicalPlan target) {
    ColumnSet missing = rejected().intersect(columns).minus(facts.constraints(target).notNull());
    if (missing.isEmpty()) {
      return;
    }
    ColumnSet.Builder done = ColumnSet.builder();
    for (Expression conjunct : And.conjuncts(condition)) {
      if (conjunct.is(Operator.IS_NOT_NULL)
          && conjunct.children().get(0) instanceof Column tested) {
        done.add(tested);
      }
    }
    condition.forEach(
        node -> {
          if (node instanceof Column column && missing.contains(column) && !done.contains(column)) {
            done.add(column);
            Expression test = Expressions.isNotNull(column);
            // Testing a struct would read all of it, where the condition may read just a field.
            if (!column.type().contains(TypeKind.STRUCT)
                && FallibleColumns.mayBeAdded(test, target)) {
              found.add(test);
            }
          }
        });
  }

  /** The condition's conjuncts, and what was copied so far. */
  private Set<Expression> stated() {
    if (stated == null) {
      stated = new HashSet<>(And.conjuncts(condition).asJava());
    }
    return stated;
  }

  private ColumnSet rejected() {
    if (rejected == null) {
      rejected = Nulls.rejectedBy(condition);
    }
    return rejected;
  }
}
