package dev.fixpoint.cost;

import static java.lang.Math.max;
import static java.lang.Math.min;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.JoinType;
import io.vavr.collection.Array;
import java.util.List;
import java.util.function.Function;

/** Estimates a join from its equalities and its other conjuncts. */
final class JoinEstimate {
  /**
   * An anti join is never expected to remove every row, since containment is only an assumption.
   */
  private static final double LEAST_UNMATCHED = 0.02;

  private final Estimate left;
  private final Estimate right;
  private final List<Expression> leftKeys;
  private final List<Expression> rightKeys;
  private final KeyMatch[] matches;
  private final double innerRows;
  private final double leftMatched;
  private final double rightMatched;

  JoinEstimate(
      Estimate left,
      Estimate right,
      List<Expression> leftKeys,
      List<Expression> rightKeys,
      Array<Expression> others) {
    this.left = left;
    this.right = right;
    this.leftKeys = leftKeys;
    this.rightKeys = rightKeys;
    this.matches = new KeyMatch[leftKeys.size()];
    ColumnEstimate[] ofLeft = new ColumnEstimate[matches.length];
    ColumnEstimate[] ofRight = new ColumnEstimate[matches.length];
    double selectivity = 1;
    double strongest = 1;
    double leftShare = 1;
    double rightShare = 1;
    for (int i = 0; i < matches.length; i++) {
      ofLeft[i] = left.value(leftKeys.get(i));
      ofRight[i] = right.value(rightKeys.get(i));
      matches[i] = new KeyMatch(ofLeft[i], ofRight[i]);
      selectivity *= matches[i].selectivity;
      strongest = min(strongest, matches[i].selectivity);
      leftShare = min(leftShare, matches[i].leftMatched);
      rightShare = min(rightShare, matches[i].rightMatched);
    }
    if (matches.length > 1) {
      selectivity = min(strongest, selectivity * Combinations.correlation(ofLeft, ofRight));
    }
    double pairs = Chances.rows(left.rows() * right.rows());
    if (!others.isEmpty()) {
      selectivity *=
          new Selectivity(
                  others, both(pairs, column -> (left.has(column) ? left : right).column(column)))
              .share;
    }
    // Estimates of zero are usually wrong, and would make all that stands above look free.
    innerRows = max(pairs * selectivity, min(1, pairs));
    leftMatched = matched(leftShare, left.rows());
    rightMatched = matched(rightShare, right.rows());
  }

  private double matched(double byKeys, double rows) {
    return Chances.clamp(min(max(byKeys * rows, 1), innerRows) / rows);
  }

  Estimate as(JoinType type) {
    return switch (type) {
      case INNER -> both(innerRows, this::inner);
      case SEMI -> left.combine(right, false, left.rows() * leftMatched, this::semi);
      case ANTI -> {
        double kept = max(LEAST_UNMATCHED, 1 - leftMatched);
        yield left.combine(
            right,
            false,
            left.rows() * kept,
            column -> left.column(column).thinned(left.rows(), kept));
      }
      case MARK -> left.combine(right, false, left.rows(), left::column);
      case SINGLE -> outer(left.rows(), true, false);
      case LEFT -> outer(innerRows + unmatchedLeft(), true, false);
      case RIGHT -> outer(innerRows + unmatchedRight(), false, true);
      case FULL -> outer(innerRows + unmatchedLeft() + unmatchedRight(), true, true);
    };
  }

  private double unmatchedLeft() {
    return left.rows() * (1 - leftMatched);
  }

  private double unmatchedRight() {
    return right.rows() * (1 - rightMatched);
  }

  private Estimate both(double rows, Function<Column, ColumnEstimate> columns) {
    return left.combine(right, true, rows, columns);
  }

  private ColumnEstimate inner(Column column) {
    boolean isLeft = left.has(column);
    int key = (isLeft ? leftKeys : rightKeys).indexOf(column);
    if (key < 0) {
      return isLeft
          ? left.column(column).thinned(left.rows(), leftMatched)
          : right.column(column).thinned(right.rows(), rightMatched);
    }
    double byKey = left.rows() * right.rows() * matches[key].selectivity;
    return matches[key].joined(left.rows(), right.rows()).thinned(byKey, innerRows / byKey);
  }

  private ColumnEstimate semi(Column column) {
    int key = leftKeys.indexOf(column);
    if (key < 0) {
      return left.column(column).thinned(left.rows(), leftMatched);
    }
    double byKey = matches[key].leftMatched;
    return matches[key].semiJoined(left.rows()).thinned(left.rows() * byKey, leftMatched / byKey);
  }

  private Estimate outer(double rows, boolean keepsLeft, boolean keepsRight) {
    return both(
        rows,
        column -> {
          boolean isLeft = left.has(column);
          ColumnEstimate kept =
              (isLeft ? keepsLeft : keepsRight)
                  ? (isLeft ? left : right).column(column)
                  : inner(column);
          double padded =
              isLeft ? (keepsRight ? unmatchedRight() : 0) : (keepsLeft ? unmatchedLeft() : 0);
          return kept.padded(Chances.clamp(padded / rows));
        });
  }
}
