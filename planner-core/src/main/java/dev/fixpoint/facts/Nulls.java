package dev.fixpoint.facts;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;

/** How expressions treat NULL, as far as their routines declare it. */
public final class Nulls {
  /**
   * A higher argument of coalesce counts as nullable. Rules ask at each level of a nested one,
   * which would take quadratic time.
   */
  private static final int HIGHEST_ALTERNATIVE = 32;

  private Nulls() {}

  /** Whether an expression can be NULL although these columns are not. */
  public static boolean isNullable(Expression expression, ColumnSet notNull) {
    if (expression instanceof Column column) {
      return !notNull.contains(column);
    }
    if (expression instanceof Literal) {
      return expression.isNull();
    }
    if (DeepStack.isNeededFor(expression.height())) {
      return DeepStack.call(() -> isNullable(expression, notNull));
    }
    if (expression instanceof Call call) {
      return isNullableCall(call, notNull);
    }
    if (expression instanceof Cast cast) {
      return cast.introducesNull() || isNullable(cast.child(), notNull);
    }
    if (expression instanceof Case choice) {
      boolean nullable = isNullable(choice.otherwise(), notNull);
      for (int i = 0; !nullable && i < choice.branchCount(); i++) {
        nullable = isNullable(choice.result(i), notNull);
      }
      return nullable;
    }
    if (expression instanceof Connective
        || expression instanceof Alias
        || expression instanceof SortOrder) {
      return anyNullable(expression.children(), notNull);
    }
    return !(expression instanceof Subquery subquery && subquery.kind() == Subquery.Kind.EXISTS);
  }

  /** The columns of which none is NULL in a row for which the condition is true. */
  public static ColumnSet rejectedBy(Expression condition) {
    ColumnSet.Builder found = ColumnSet.builder();
    addNotNull(condition, Outcome.TRUE, found);
    return found.build();
  }

  /** The columns of which any one, by being NULL, makes the expression NULL. */
  public static ColumnSet propagatedBy(Expression expression) {
    ColumnSet.Builder found = ColumnSet.builder();
    addNotNull(expression, Outcome.VALUE, found);
    return found.build();
  }

  /** Whether a condition cannot be true for a row in which all these columns are NULL. */
  public static boolean rejects(Expression condition, ColumnSet allNull) {
    return excludes(condition, Outcome.TRUE, allNull);
  }

  /** Whether an expression is NULL for each row in which all these columns are. */
  public static boolean isNullWhen(Expression expression, ColumnSet allNull) {
    return excludes(expression, Outcome.VALUE, allNull);
  }

  static boolean anyNullable(Array<Expression> expressions, ColumnSet notNull) {
    boolean nullable = false;
    for (int i = 0; !nullable && i < expressions.size(); i++) {
      nullable = isNullable(expressions.get(i), notNull);
    }
    return nullable;
  }

  private static boolean isNullableCall(Call call, ColumnSet notNull) {
    if (call.is(Operator.COALESCE)) {
      return call.arguments()
          .forAll(
              argument -> argument.height() > HIGHEST_ALTERNATIVE || isNullable(argument, notNull));
    }
    NullBehavior nulls = call.routine().nulls();
    return nulls != NullBehavior.NEVER_NULL
        && (nulls.introducesNull() || anyNullable(call.arguments(), notNull));
  }

  /** Adds the columns that cannot be NULL if the expression has the outcome. */
  private static void addNotNull(Expression expression, Outcome outcome, ColumnSet.Builder found) {
    if (expression instanceof Column column) {
      found.add(column);
    } else if (DeepStack.isNeededFor(expression.height())) {
      DeepStack.run(() -> addNotNull(expression, outcome, found));
    } else if (expression.contains(Trait.COLUMN)) {
      Array<Expression> operands = decidingOperands(expression, outcome);
      Outcome ofOperands = outcome.ofOperands(expression);
      if (needsOnlyOneOperand(expression, outcome)) {
        found.addAll(notNullInEach(operands, ofOperands));
      } else {
        for (int i = 0; i < operands.size(); i++) {
          addNotNull(operands.get(i), ofOperands, found);
        }
      }
    }
  }

  private static ColumnSet notNullInEach(Array<Expression> alternatives, Outcome outcome) {
    ColumnSet common = null;
    for (int i = 0; i < alternatives.size() && (common == null || !common.isEmpty()); i++) {
      if (!(alternatives.get(i) instanceof Literal literal && !outcome.isThatOf(literal))) {
        ColumnSet.Builder found = ColumnSet.builder();
        addNotNull(alternatives.get(i), outcome, found);
        common = common == null ? found.build() : common.intersect(found.build());
      }
    }
    return common == null ? ColumnSet.EMPTY : common;
  }

  /** Whether the expression cannot have the outcome while all these columns are NULL. */
  private static boolean excludes(Expression expression, Outcome outcome, ColumnSet allNull) {
    if (expression instanceof Column column) {
      return allNull.contains(column);
    }
    if (expression instanceof Literal literal) {
      return !outcome.isThatOf(literal);
    }
    if (DeepStack.isNeededFor(expression.height())) {
      return DeepStack.call(() -> excludes(expression, outcome, allNull));
    }
    Array<Expression> operands = decidingOperands(expression, outcome);
    Outcome ofOperands = outcome.ofOperands(expression);
    boolean mustExcludeAll = needsOnlyOneOperand(expression, outcome);
    for (int i = 0; i < operands.size(); i++) {
      if (excludes(operands.get(i), ofOperands, allNull) != mustExcludeAll) {
        return !mustExcludeAll;
      }
    }
    return mustExcludeAll;
  }

  /**
   * The operands that must have {@link Outcome#ofOperands their outcome} for the expression to have
   * its own: all of them, unless it {@link #needsOnlyOneOperand}.
   */
  private static Array<Expression> decidingOperands(Expression expression, Outcome outcome) {
    if (expression instanceof Call call) {
      return switch (call.operator()) {
        case IS_NOT_NULL -> outcome == Outcome.TRUE ? call.arguments() : Array.empty();
        case IS_NULL -> outcome == Outcome.FALSE ? call.arguments() : Array.empty();
        case NULL_SAFE_EQUAL ->
            outcome == Outcome.TRUE && hasConstantValue(call.arguments())
                ? call.arguments()
                : Array.empty();
        case IN -> outcome == Outcome.FALSE ? call.arguments() : call.arguments().take(1);
        case COALESCE -> call.arguments();
        default -> call.routine().nulls().propagatesNull() ? call.arguments() : Array.empty();
      };
    }
    if (expression instanceof Case choice) {
      return Array.tabulate(
          choice.branchCount() + 1,
          i -> i < choice.branchCount() ? choice.result(i) : choice.otherwise());
    }
    boolean needsOperands =
        expression instanceof Cast
            || expression instanceof Connective
            || (outcome == Outcome.TRUE && expression instanceof Subquery);
    return needsOperands ? expression.children() : Array.empty();
  }

  private static boolean needsOnlyOneOperand(Expression expression, Outcome outcome) {
    if (expression instanceof Connective connective) {
      return outcome != (connective.decidingValue() ? Outcome.FALSE : Outcome.TRUE);
    }
    return expression instanceof Case || expression.is(Operator.COALESCE);
  }

  private static boolean hasConstantValue(Array<Expression> operands) {
    return operands.exists(operand -> operand instanceof Literal && !operand.isNull());
  }

  /** What an expression may come to, other than NULL. */
  private enum Outcome {
    TRUE,
    FALSE,
    /** Anything but NULL. */
    VALUE;

    boolean isThatOf(Literal literal) {
      return this == VALUE
          ? !literal.isNull()
          : this == TRUE ? literal.isTrue() : literal.isFalse();
    }

    Outcome ofOperands(Expression expression) {
      if (expression.is(Operator.NOT)) {
        return this == VALUE ? VALUE : this == TRUE ? FALSE : TRUE;
      }
      return expression instanceof Connective
              || expression instanceof Case
              || expression.is(Operator.COALESCE)
          ? this
          : VALUE;
    }
  }
}
