package dev.fixpoint.interop.sql;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.compare.run.Result;
import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Compares rows of text. Floating-point values may differ in their last digits. */
record TextRows(Array<DataType> types) {
  private static final double TOLERANCE = 1e-9;

  static TextRows of(LogicalPlan plan) {
    return new TextRows(plan.output().map(Column::type));
  }

  List<String> text(List<Object> row) {
    return types
        .zipWithIndex((type, i) -> row.get(i) == null ? null : Casts.text(row.get(i), type))
        .toJavaList();
  }

  /** Whether the rows are those of a result, in an order that it allows. */
  boolean fit(List<List<String>> rows, Result result) {
    int from = 0;
    for (var tier : result.tiers()) {
      int to = Math.min(from + tier.size(), rows.size());
      if (!sameInAnyOrder(
          rows.subList(from, to), tier.stream().map(row -> text(row.values())).toList())) {
        return false;
      }
      from = to;
    }
    return from == rows.size();
  }

  boolean sameInAnyOrder(List<List<String>> first, List<List<String>> second) {
    return matchInAnyOrder(first, second, this::sameRow);
  }

  boolean matchInAnyOrder(
      List<List<String>> first,
      List<List<String>> second,
      BiPredicate<List<String>, List<String>> same) {
    Comparator<List<String>> order = Comparator.comparing(this::exactPart);
    List<List<String>> unmatched = new LinkedList<>(second.stream().sorted(order).toList());
    for (List<String> row : first.stream().sorted(order).toList()) {
      Iterator<List<String>> candidates = unmatched.iterator();
      do {
        if (!candidates.hasNext()) {
          return false;
        }
      } while (!same.test(row, candidates.next()));
      candidates.remove();
    }
    return unmatched.isEmpty();
  }

  boolean sameInOrder(List<List<String>> first, List<List<String>> second) {
    return first.size() == second.size()
        && IntStream.range(0, first.size()).allMatch(i -> sameRow(first.get(i), second.get(i)));
  }

  boolean sameRow(List<String> first, List<String> second) {
    return IntStream.range(0, types.size())
        .allMatch(i -> same(first.get(i), second.get(i), types.get(i)));
  }

  private String exactPart(List<String> row) {
    return types
        .zipWithIndex(
            (type, i) -> type.isFloatingPoint() || type.is(TypeKind.DECIMAL) ? "" : row.get(i))
        .mkString("|");
  }

  private static boolean same(String first, String second, DataType type) {
    if (first == null || second == null || first.equals(second) || !type.isFloatingPoint()) {
      return Objects.equals(first, second);
    }
    double one = Double.parseDouble(first);
    double other = Double.parseDouble(second);
    double tolerance = type.is(TypeKind.FLOAT) ? 1e-6 : TOLERANCE;
    return Double.isFinite(one)
        && Double.isFinite(other)
        && Math.abs(one - other) <= tolerance * Math.max(1e-3, Math.abs(one));
  }
}
