package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.syntax.Fragment;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.Sql.Content;
import dev.fixpoint.interop.sql.syntax.Text;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Conditions, written so that what can fail meets only the rows that it meets in the plan. Engines
 * test conjuncts in any order, but keep the order of a CASE:
 *
 * <pre>
 * b &lt;&gt; 0 AND a / b &gt; 1  →  b &lt;&gt; 0 AND CASE WHEN b &lt;&gt; 0 THEN a / b &gt; 1 END
 * </pre>
 *
 * The guard also stays a conjunct of its own, where an index or a join can use it.
 */
final class GuardedConditions {
  /** Each filter repeats the guards of those below it, so only some are handed on. */
  private static final int MOST_GUARDS = 16;

  private static final Set<Content> NOT_REPEATED = Set.of(Content.SUBQUERY, Content.VOLATILE);

  private final QueryWriter writer;

  GuardedConditions(QueryWriter writer) {
    this.writer = writer;
  }

  /**
   * Keeps the engine from moving the condition of a filter or join into an input: there a random
   * one would be drawn for other rows, and under the strict setting one that can fail must not meet
   * more.
   */
  void protect(Block block, LogicalPlan node, LogicalPlan input) {
    LogicalPlan source = input;
    while (source instanceof SubqueryAlias
        || (source instanceof Project project && project.onlySelectsColumns())) {
      source = source.children().head();
    }
    boolean isRandom =
        writer.dialect.has(Feature.REORDERS_CONDITIONS)
            && node instanceof Filter filter
            && !filter.condition().isDeterministic();
    boolean mayFail =
        isStrict() && (node.expressionsContain(Trait.CAN_FAIL) || input.contains(Trait.CAN_FAIL));
    if ((isRandom || mayFail)
        && !(source instanceof Relation)
        && !(source instanceof RecursiveRef)) {
      block.fence();
    }
  }

  /**
   * The conjuncts of WHERE, HAVING or ON.
   *
   * @param guards what is known to come before them; it is brought up to date
   */
  List<Sql> inOrder(Array<Expression> conjuncts, List<Sql> guards, Block scope) {
    List<Sql> written = conjuncts.map(conjunct -> write(conjunct, scope)).asJava();
    if (!writer.dialect.has(Feature.REORDERS_CONDITIONS)) {
      return written;
    }
    List<Sql> result = new ArrayList<>();
    List<Sql> steps = new ArrayList<>();
    List<Sql> handedOn = new ArrayList<>();
    List<Sql> pending = new ArrayList<>(guards);
    ColumnSet rejected = ClauseWriter.rejectedBy(conjuncts);
    int lastFailing =
        Array.range(0, written.size())
            .lastIndexWhere(i -> mayFail(conjuncts.get(i), written.get(i)));
    for (int i = 0; i < written.size(); i++) {
      Expression conjunct = conjuncts.get(i);
      Sql sql = written.get(i);
      boolean isExempt =
          !isStrict() && (isKey(conjunct, scope) || ClauseWriter.isNullTestOf(conjunct, rejected));
      boolean isGuarded =
          !isExempt && mayFail(conjunct, sql) && !(pending.isEmpty() && steps.isEmpty());
      boolean canRepeat = !sql.holdsAny(NOT_REPEATED);
      if (isGuarded || (isStrict() && !canRepeat && i < lastFailing)) {
        if (!pending.isEmpty()) {
          steps.add(Sql.connected(Precedence.AND, List.copyOf(pending)));
          pending.clear();
        }
        steps.add(sql);
      } else {
        result.add(sql);
        if (canRepeat && !isExempt) {
          pending.add(sql);
          handedOn.add(sql);
        }
      }
    }
    if (!steps.isEmpty()) {
      result.add(all(steps));
    }
    // Handing on a CASE, which holds the guards before it, would double the text at each filter.
    handedOn.stream().limit(MOST_GUARDS - guards.size()).forEach(guards::add);
    return result;
  }

  /** A condition in a place where NULL counts as false. */
  Sql write(Expression condition, Block scope) {
    if (condition instanceof Connective connective) {
      List<Sql> operands = connective.operands().map(operand -> write(operand, scope)).asJava();
      boolean needsOrder =
          writer.dialect.has(Feature.EAGER_CONNECTIVES)
              || (isStrict() && writer.dialect.has(Feature.REORDERS_CONDITIONS));
      if (needsOrder && failsAfterFirst(operands)) {
        return connective instanceof Or ? any(operands) : all(operands);
      }
      return Sql.connected(connective instanceof Or ? Precedence.OR : Precedence.AND, operands);
    }
    return condition instanceof Subquery subquery
        ? writer.subqueries.expression(subquery, scope, true)
        : writer.expressions.value(condition, scope);
  }

  /** An AND or OR whose NULL matters. */
  Sql connected(Connective connective, Block scope) {
    return connected(
        connective instanceof Or,
        connective.operands().map(operand -> writer.expressions.value(operand, scope)).asJava());
  }

  /** The spelling repeats its first operand. Halving keeps a long chain from nesting deeply. */
  private Sql connected(boolean isOr, List<Sql> operands) {
    if (!writer.dialect.has(Feature.EAGER_CONNECTIVES)
        || !failsAfterFirst(operands)
        || operands.stream().anyMatch(each -> each.holdsAny(NOT_REPEATED))) {
      return Sql.connected(isOr ? Precedence.OR : Precedence.AND, operands);
    }
    int half = operands.size() / 2;
    return writer.speller.spell(
        isOr ? Constructs.OR_ELSE : Constructs.AND_THEN,
        Array.of(Literal.TRUE, Literal.TRUE),
        List.of(
            connected(isOr, operands.subList(0, half)),
            connected(isOr, operands.subList(half, operands.size()))),
        DataTypes.BOOLEAN);
  }

  private boolean isStrict() {
    return writer.dialect.has(Feature.STRICT);
  }

  private boolean mayFail(Expression conjunct, Sql sql) {
    return sql.holds(Content.MAY_FAIL)
        || (isStrict() && conjunct.canFail() && sql.holds(Content.SUBQUERY));
  }

  private static boolean failsAfterFirst(List<Sql> operands) {
    return operands.stream().skip(1).anyMatch(operand -> operand.holds(Content.MAY_FAIL));
  }

  /** Whether a conjunct may be the key of a join, which a CASE would turn into a nested loop. */
  private static boolean isKey(Expression conjunct, Block scope) {
    return (conjunct.is(Operator.EQUAL) || conjunct.is(Operator.NULL_SAFE_EQUAL))
        && conjunct.children().forAll(side -> !side.references().isEmpty())
        && (scope.outer() != null || scope.clauses().joinsRows);
  }

  private static Sql all(List<Sql> conditions) {
    if (conditions.size() == 2) {
      return Sql.of(
          Precedence.ATOM,
          new Text("CASE WHEN "),
          conditions.get(0),
          new Text(" THEN "),
          conditions.get(1),
          new Text(" END"));
    }
    return firstDeciding(
        conditions, each -> each.atLeast(Precedence.SUM).followedBy(" IS NOT TRUE THEN FALSE"));
  }

  private static Sql any(List<Sql> conditions) {
    return firstDeciding(conditions, each -> each.followedBy(" THEN TRUE"));
  }

  private static Sql firstDeciding(List<Sql> conditions, UnaryOperator<Sql> branch) {
    Sql last = conditions.get(conditions.size() - 1);
    if (conditions.size() == 1) {
      return last;
    }
    List<Fragment> parts = new ArrayList<>(List.of(new Text("CASE")));
    conditions
        .subList(0, conditions.size() - 1)
        .forEach(each -> parts.addAll(List.of(new Text(" WHEN "), branch.apply(each))));
    parts.addAll(List.of(new Text(" ELSE "), last, new Text(" END")));
    return Sql.of(Precedence.ATOM, parts.toArray(Fragment[]::new));
  }
}
