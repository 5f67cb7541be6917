package dev.fixpoint.compare.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A plan's rows with as much order as it promises: the tiers are in order, and the rows within one
 * are in none. No tier is empty.
 */
public record Result(List<List<Row>> tiers) {
  public Result {
    tiers = tiers.stream().filter(tier -> !tier.isEmpty()).toList();
  }

  static Result unordered(List<Row> rows) {
    return new Result(List.of(rows));
  }

  static Result ordered(List<Row> rows) {
    return new Result(rows.stream().map(List::of).toList());
  }

  public List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    tiers.forEach(rows::addAll);
    return rows;
  }

  /** The rows in the allowed order that is furthest from the one in which they were computed. */
  public List<Row> rowsWithTiesReversed() {
    List<Row> rows = new ArrayList<>();
    for (List<Row> tier : tiers) {
      rows.addAll(tier);
      Collections.reverse(rows.subList(rows.size() - tier.size(), rows.size()));
    }
    return rows;
  }

  public boolean isOrdered() {
    return tiers.size() > 1;
  }
}
