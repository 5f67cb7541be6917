package dev.fixpoint.interpreter;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.RecursiveUnion;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a recursive CTE, round by round. The anchor is the first round. */
final class Recursion implements Rows {
  private static final int MAX_ROWS = 1_000_000;

  private final RecursiveUnion union;
  private final RowContext scope;
  private final Set<Object> seen = new HashSet<>();
  private List<List<@Nullable Object>> round = new ArrayList<>();
  private Rows rest;
  private int level = 1;
  private int given;

  Recursion(RecursiveUnion union, RowContext scope) {
    this.union = union;
    this.scope = scope;
    this.rest = newAmong(scope.open(union.anchor()));
  }

  @Override
  public @Nullable List<@Nullable Object> next() {
    List<@Nullable Object> row = rest.next();
    if (row == null && !round.isEmpty()) {
      rest = newAmong(scope.withRound(union, round).open(union.step()));
      round = new ArrayList<>();
      level++;
      row = rest.next();
    }
    if (row != null) {
      given++;
      checkLimits();
      round.add(row);
    }
    return row;
  }

  private Rows newAmong(Rows rows) {
    return union.isAll() ? rows : RowSources.unseen(rows, union.output(), seen);
  }

  private void checkLimits() {
    if (level > union.maxLevels()) {
      throw new SqlException(
          "RECURSION_LEVEL_LIMIT_EXCEEDED",
          "the recursive CTE still gives rows after "
              + union.maxLevels()
              + " levels; MAX RECURSION LEVEL allows more");
    }
    if (given > MAX_ROWS) {
      throw new SqlException(
          "RECURSION_ROW_LIMIT_EXCEEDED",
          "the recursive CTE gives more than " + MAX_ROWS + " rows");
    }
  }
}
