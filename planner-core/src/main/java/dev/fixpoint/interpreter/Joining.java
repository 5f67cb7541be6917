package dev.fixpoint.interpreter;

import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a join of any type: each left row in turn, with its matches in the order of the right rows.
 * Hashing only proposes pairs; the whole condition decides each of them.
 */
final class Joining {
  private final JoinPlan join;
  private final RowContext outer;
  private final RowContext left;
  private final RowContext pair;
  private final JoinKeys keys;
  private final BitSet matchedRight = new BitSet();
  private RowStore rightRows;
  private RowIndex rightIndex;

  Joining(JoinPlan join, RowContext outer) {
    this.join = join;
    this.outer = outer;
    this.left = outer.over(join.left());
    this.pair = left.over(join.right());
    this.keys = JoinKeys.of(join);
    this.rightRows = readRight(outer);
    this.rightIndex = index(rightRows, keys, outer.over(join.right()));
  }

  Rows rows() {
    Rows rows = outer.open(join.left()).flatMap(this::rowsFor);
    return join.type().padsLeft() ? rows.followedBy(this::unmatchedRight) : rows;
  }

  private Rows rowsFor(List<@Nullable Object> row) {
    left.at(row);
    if (join instanceof LateralJoin) {
      rightRows = readRight(left);
      rightIndex = index(rightRows, keys, pair);
    }
    Rows matches = matches();
    List<@Nullable Object> first = matches.next();
    return switch (join.type()) {
      case SEMI -> first == null ? Rows.NONE : Rows.one(row);
      case ANTI -> first == null ? Rows.one(row) : Rows.NONE;
      case MARK ->
          Rows.one(
              Rows.joined(
                  row, Collections.singletonList(first == null ? Boolean.FALSE : mark(matches))));
      case INNER, LEFT, RIGHT, FULL, SINGLE -> pairs(row, first, matches);
    };
  }

  private Rows pairs(
      List<@Nullable Object> row, @Nullable List<@Nullable Object> first, Rows others) {
    if (first == null) {
      return join.type().padsRight()
          ? Rows.one(Rows.joined(row, nullsFor(join.right())))
          : Rows.NONE;
    }
    if (join.type() == JoinType.SINGLE && others.next() != null) {
      throw SubqueryResult.tooManyRows();
    }
    return Rows.one(first).followedBy(() -> others).map(match -> Rows.joined(row, match));
  }

  /** The OR of the mark test over the current match and those after it. */
  private @Nullable Boolean mark(Rows others) {
    boolean unknown = false;
    do {
      Object outcome = join.markTest().evaluate(pair);
      if (Boolean.TRUE.equals(outcome)) {
        return true;
      }
      unknown |= outcome == null;
    } while (others.next() != null);
    return unknown ? null : false;
  }

  /** The right rows that match the current left row. Each becomes the pair's as it is given. */
  private Rows matches() {
    Object key = keys.ofLeft(left);
    return new Rows() {
      private int from;

      @Override
      public @Nullable List<@Nullable Object> next() {
        for (int at = rightIndex.find(key, from);
            at != RowIndex.END;
            at = rightIndex.find(key, from)) {
          outer.execution().step();
          from = at + 1;
          if (pair.at(rightIndex.row(at)).satisfies(join.condition())) {
            matchedRight.set(at);
            return rightIndex.row(at);
          }
        }
        return null;
      }
    };
  }

  private Rows unmatchedRight() {
    return new Rows() {
      private int from;

      @Override
      public @Nullable List<@Nullable Object> next() {
        int at = matchedRight.nextClearBit(from);
        from = at + 1;
        List<@Nullable Object> row = rightRows.get(at);
        return row == null ? null : Rows.joined(nullsFor(join.left()), row);
      }
    };
  }

  private RowStore readRight(RowContext scope) {
    return new RowStore(Rows.deferred(() -> scope.open(join.right())));
  }

  private static RowIndex index(RowStore rows, JoinKeys keys, RowContext right) {
    return new RowIndex(rows, row -> keys.ofRight(right.at(row)));
  }

  private static List<@Nullable Object> nullsFor(LogicalPlan side) {
    return Collections.nCopies(side.outputSet().size(), null);
  }
}
