package dev.fixpoint.cost;

import static java.lang.Math.max;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The estimated rows of a plan, and the distribution of its columns. A rule can derive the estimate
 * of a plan that it has not built yet, by {@link #filter}, {@link #join} and {@link #groupBy}.
 * Columns are estimated on demand, so an instance belongs to one thread.
 */
public final class Estimate {
  private final double rows;
  private final boolean informed;
  private final int depth;
  private final Function<Column, ColumnEstimate> derivation;
  private final Supplier<ColumnSet> columnSet;
  private @Nullable ColumnSet columns;
  private final KnownColumns known = new KnownColumns();

  Estimate(
      double rows,
      boolean informed,
      int depth,
      Supplier<ColumnSet> columns,
      Function<Column, ColumnEstimate> derivation) {
    this.rows = Chances.rows(rows);
    this.informed = informed;
    this.depth = depth;
    this.columnSet = columns;
    this.derivation = derivation;
  }

  /** Finite, and not negative. */
  public double rows() {
    return rows;
  }

  /**
   * Whether each table below has statistics. Otherwise the figures rest on a default table size.
   */
  public boolean isFromStatistics() {
    return informed;
  }

  /**
   * The distinct combinations of some expressions over these rows, where NULL counts as a value.
   */
  public double distinctValues(Iterable<? extends Expression> expressions) {
    List<ColumnEstimate> values = new ArrayList<>();
    for (Expression expression : expressions) {
      values.add(value(expression));
    }
    return Combinations.of(values, rows);
  }

  /** The share of the rows in which an expression is NULL. */
  public double nullShare(Expression expression) {
    return value(expression).nulls;
  }

  /** The rows for which all the conjuncts are true. */
  public Estimate filter(Array<Expression> conjuncts) {
    if (conjuncts.isEmpty()) {
      return this;
    }
    Selectivity selectivity = new Selectivity(conjuncts, this);
    double share = max(selectivity.share, Chances.clamp(1 / rows));
    return derive(rows * share, column -> selectivity.column(column, share));
  }

  /** The join of these rows, on the left, with others. */
  public Estimate join(JoinType type, Estimate right, Array<Expression> conjuncts) {
    List<Expression> leftKeys = new ArrayList<>();
    List<Expression> rightKeys = new ArrayList<>();
    List<Expression> others = new ArrayList<>();
    for (Expression conjunct : conjuncts) {
      int leftOperand = operandOver(conjunct, right);
      if (leftOperand < 0) {
        others.add(conjunct);
      } else {
        leftKeys.add(conjunct.children().get(leftOperand));
        rightKeys.add(conjunct.children().get(1 - leftOperand));
      }
    }
    return join(type, right, leftKeys, rightKeys, Array.ofAll(others));
  }

  /**
   * The join on the equality of each left key with the right key at its position, and on other
   * conjuncts.
   */
  public Estimate join(
      JoinType type,
      Estimate right,
      List<Expression> leftKeys,
      List<Expression> rightKeys,
      Array<Expression> others) {
    return new JoinEstimate(this, right, leftKeys, rightKeys, others).as(type);
  }

  /** Whether one of the conjuncts equates a value of these rows with one of the right rows. */
  public boolean hasJoinKey(Estimate right, Array<Expression> conjuncts) {
    return conjuncts.exists(conjunct -> operandOver(conjunct, right) >= 0);
  }

  /** One row for each distinct combination of some columns. */
  public Estimate groupBy(List<Column> keys) {
    double groups = distinctValues(keys);
    return new Estimate(
        groups,
        informed,
        depth + 1,
        () -> ColumnSet.of(Array.ofAll(keys)),
        column -> column(column).grouped(rows, groups));
  }

  /** These columns in another number of rows. */
  public Estimate withRows(double count) {
    return count == rows
        ? this
        : derive(count, column -> column(column).thinned(rows, Chances.clamp(count / rows)));
  }

  /**
   * Which operand of an equality between the two inputs is over this one; -1 for any other
   * conjunct.
   */
  private int operandOver(Expression conjunct, Estimate right) {
    if (conjunct.is(Operator.EQUAL) || conjunct.is(Operator.NULL_SAFE_EQUAL)) {
      for (int operand = 0; operand < 2; operand++) {
        if (supplies(conjunct.children().get(operand))
            && right.supplies(conjunct.children().get(1 - operand))) {
          return operand;
        }
      }
    }
    return -1;
  }

  private boolean supplies(Expression value) {
    return value instanceof Column column
        ? has(column)
        : !value.references().isEmpty() && value.references().isSubsetOf(columns());
  }

  boolean has(Column column) {
    return columns().contains(column);
  }

  private ColumnSet columns() {
    if (columns == null) {
      columns = DeepStack.callFor(depth, columnSet);
    }
    return columns;
  }

  int depth() {
    return depth;
  }

  ColumnEstimate value(Expression expression) {
    return expression instanceof Column column
        ? column(column)
        : ValueEstimates.of(expression, this);
  }

  /** A column of an enclosing query has one value for all these rows. */
  ColumnEstimate column(Column column) {
    ColumnEstimate estimate = known.get(column.id());
    if (estimate == null) {
      if (!has(column)) {
        estimate = ColumnEstimate.uniform(1, 0, List.of());
      } else {
        estimate =
            DeepStack.isNeededFor(depth)
                ? DeepStack.call(() -> derivation.apply(column))
                : derivation.apply(column);
      }
      known.put(column.id(), estimate);
    }
    return estimate;
  }

  /** Other rows with the same columns. */
  Estimate derive(double count, Function<Column, ColumnEstimate> distributions) {
    return new Estimate(count, informed, depth + 1, this::columns, distributions);
  }

  Estimate combine(
      Estimate right,
      boolean hasRightColumns,
      double count,
      Function<Column, ColumnEstimate> distributions) {
    return new Estimate(
        count,
        informed && right.informed,
        max(depth, right.depth) + 1,
        hasRightColumns ? () -> columns().union(right.columns()) : this::columns,
        distributions);
  }
}
