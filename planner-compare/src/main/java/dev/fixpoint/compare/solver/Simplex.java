package dev.fixpoint.compare.solver;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether bounds on linear sums can hold together, by the simplex method of Dutertre and de
 * Moura. Bounds come and go with the SAT solver's literals; a conflict names those that clash.
 */
final class Simplex {
  /** Unknowns start far apart, so that few are equal without a reason. */
  private static final int SPACING = 1_009;

  /** A number plus a multiple of an infinitesimal, which turns strict bounds into plain ones. */
  record Point(Rational real, Rational infinitesimal) implements Comparable<Point> {
    static Point of(Rational real) {
      return new Point(real, Rational.ZERO);
    }

    Point plus(Rational factor, Point other) {
      return new Point(
          real.plus(other.real.times(factor)),
          infinitesimal.plus(other.infinitesimal.times(factor)));
    }

    @Override
    public int compareTo(Point other) {
      int order = real.compareTo(other.real);
      return order != 0 ? order : infinitesimal.compareTo(other.infinitesimal);
    }
  }

  private record Limiter(Point point, int literal) {}

  private record Undo(
      int time, Unknown unknown, @Nullable Limiter lower, @Nullable Limiter upper) {}

  private static final class Unknown {
    Point value;
    @Nullable Limiter lower;
    @Nullable Limiter upper;

    Unknown(Point value) {
      this.value = value;
    }

    /** The bound that keeps it from growing, or from shrinking. */
    @Nullable Limiter stop(boolean upwards) {
      Limiter bound = upwards ? upper : lower;
      return bound != null && bound.point().compareTo(value) == 0 ? bound : null;
    }
  }

  private final List<Unknown> unknowns = new ArrayList<>();
  private final SortedMap<Integer, LinearSum> rows = new TreeMap<>();
  private final Deque<Undo> undos = new ArrayDeque<>();
  private final Runnable step;
  private boolean mayBeViolated;

  Simplex(Runnable step) {
    this.step = step;
  }

  int newUnknown() {
    long count = unknowns.size() + 1L;
    unknowns.add(new Unknown(Point.of(Rational.of(SPACING * count * count))));
    return unknowns.size() - 1;
  }

  /** A new unknown that is always a sum of others. */
  int define(LinearSum sum) {
    LinearSum row = LinearSum.of(Rational.ZERO);
    for (Map.Entry<Integer, Rational> part : sum.coefficients().entrySet()) {
      row =
          row.plus(
              part.getValue(), rows.getOrDefault(part.getKey(), LinearSum.unknown(part.getKey())));
    }
    unknowns.add(new Unknown(valueOf(row)));
    rows.put(unknowns.size() - 1, row);
    return unknowns.size() - 1;
  }

  Point valueOf(int unknown) {
    return unknowns.get(unknown).value;
  }

  Point valueOf(LinearSum sum) {
    Point value = Point.of(sum.constant());
    for (Map.Entry<Integer, Rational> part : sum.coefficients().entrySet()) {
      value = value.plus(part.getValue(), valueOf(part.getKey()));
    }
    return value;
  }

  /** Adds a bound at a time of the search. Returns the literals of a conflict, or none. */
  List<Integer> bound(int number, boolean isUpper, Point point, int literal, int time) {
    Unknown unknown = unknowns.get(number);
    int sign = isUpper ? 1 : -1;
    Limiter own = isUpper ? unknown.upper : unknown.lower;
    Limiter opposite = isUpper ? unknown.lower : unknown.upper;
    if (opposite != null && sign * point.compareTo(opposite.point()) < 0) {
      return List.of(literal, opposite.literal());
    }
    if (own == null || sign * point.compareTo(own.point()) < 0) {
      undos.push(new Undo(time, unknown, unknown.lower, unknown.upper));
      if (isUpper) {
        unknown.upper = new Limiter(point, literal);
      } else {
        unknown.lower = new Limiter(point, literal);
      }
      if (sign * point.compareTo(unknown.value) < 0) {
        mayBeViolated = true;
        if (!rows.containsKey(number)) {
          move(number, point);
        }
      }
    }
    return List.of();
  }

  /** Takes back the bounds that were added at this time or later. */
  void backtrack(int time) {
    while (!undos.isEmpty() && undos.peek().time() >= time) {
      Undo undo = undos.pop();
      undo.unknown().lower = undo.lower();
      undo.unknown().upper = undo.upper();
    }
  }

  /** Finds values within all bounds. Returns the literals of a conflict, or none. */
  List<Integer> check() {
    while (mayBeViolated) {
      mayBeViolated = false;
      for (int basic : rows.keySet()) {
        Unknown unknown = unknowns.get(basic);
        boolean isLow = unknown.lower != null && unknown.value.compareTo(unknown.lower.point()) < 0;
        if (isLow
            || (unknown.upper != null && unknown.value.compareTo(unknown.upper.point()) > 0)) {
          mayBeViolated = true;
          List<Integer> conflict =
              repair(basic, isLow, requireNonNull(isLow ? unknown.lower : unknown.upper));
          if (!conflict.isEmpty()) {
            return conflict;
          }
          break;
        }
      }
    }
    return List.of();
  }

  /** Always pivots on the first unknown that can move: Bland's rule, which cannot cycle. */
  private List<Integer> repair(int basic, boolean isLow, Limiter violated) {
    LinearSum row = requireNonNull(rows.get(basic));
    List<Integer> conflict = new ArrayList<>(List.of(violated.literal()));
    for (Map.Entry<Integer, Rational> part : row.coefficients().entrySet()) {
      int entering = part.getKey();
      Limiter stop = unknowns.get(entering).stop(isLow == (part.getValue().signum() > 0));
      if (stop == null) {
        Rational inverse = part.getValue().inverse();
        Point gap = violated.point().plus(Rational.ONE.negated(), valueOf(basic));
        move(entering, valueOf(entering).plus(inverse, gap));
        LinearSum zero = row.minus(LinearSum.unknown(basic)).times(inverse);
        rows.remove(basic);
        rows.replaceAll(
            (other, sum) ->
                sum.coefficients().containsKey(entering)
                    ? sum.plus(sum.coefficientOf(entering).negated(), zero)
                    : sum);
        rows.put(entering, LinearSum.unknown(entering).minus(zero));
        return List.of();
      }
      conflict.add(stop.literal());
    }
    return conflict;
  }

  private void move(int number, Point target) {
    Point change = target.plus(Rational.ONE.negated(), valueOf(number));
    unknowns.get(number).value = target;
    rows.forEach(
        (basic, row) -> {
          step.run();
          Rational coefficient = row.coefficients().get(number);
          if (coefficient != null) {
            unknowns.get(basic).value = valueOf(basic).plus(coefficient, change);
          }
        });
  }
}
