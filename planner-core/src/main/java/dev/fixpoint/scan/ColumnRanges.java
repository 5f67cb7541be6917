package dev.fixpoint.scan;

import dev.fixpoint.catalog.FieldPath;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import io.vavr.collection.Array;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values that each column or field can have in a row for which a condition on one table is
 * true. A partition or file that has none of them need not be read.
 *
 * <pre>
 * day IN (1, 2) AND (city LIKE 'L%' OR city IS NULL) AND a + b &gt; 0
 *   →  day: {1, 2}, city: {NULL, ['L', 'M')}, remainder: a + b &gt; 0
 * </pre>
 *
 * It reads comparisons with constants, IN, NULL tests, {@code startswith} and boolean columns,
 * under any AND, OR and NOT. Give it optimized conditions, in which LIKE and casts have become
 * those.
 */
public final class ColumnRanges {
  private final RangeDerivation.Box box;
  private final Array<Expression> remainder;

  private ColumnRanges(Array<Expression> conditions, @Nullable Instant now) {
    RangeDerivation derivation = new RangeDerivation(now);
    Array<Expression> conjuncts = conditions.flatMap(And::conjuncts);
    Array<RangeDerivation.Box> boxes = conjuncts.map(conjunct -> derivation.of(conjunct, true));
    this.box = RangeDerivation.Box.intersection(boxes);
    this.remainder =
        Array.range(0, conjuncts.size()).reject(i -> boxes.get(i).isExact()).map(conjuncts::get);
  }

  /** For conditions that must all be true. One on {@code current_date} says nothing. */
  public static ColumnRanges of(Array<Expression> conditions) {
    return new ColumnRanges(conditions, null);
  }

  /**
   * With {@code current_date} and its like pinned. The ranges hold only for a run that starts at
   * that very instant, so a plan that relies on them must not be kept for another.
   */
  public static ColumnRanges of(Array<Expression> conditions, Instant queryStart) {
    return new ColumnRanges(conditions, queryStart);
  }

  /** Whether no row can pass. */
  public boolean isEmpty() {
    return box.isEmpty();
  }

  /** The paths that are restricted, in the order in which they are first tested. */
  public Map<FieldPath, ValueSet> byPath() {
    return Collections.unmodifiableMap(box.sets());
  }

  /** Whether a row with this value can pass; {@code null} is NULL. */
  public boolean allows(FieldPath path, @Nullable Object value) {
    ValueSet set = box.sets().get(path);
    return !isEmpty() && (set == null || set.contains(value));
  }

  /** Whether a row with a value between these two, which are not NULL, can pass. */
  public boolean allowsBetween(FieldPath path, Object min, Object max) {
    ValueSet set = box.sets().get(path);
    return !isEmpty() && (set == null || set.overlaps(min, max));
  }

  /** The conjuncts that a row within all the ranges can still fail. */
  public Array<Expression> remainder() {
    return remainder;
  }

  @Override
  public String toString() {
    return isEmpty() ? "nothing" : box.sets().toString();
  }
}
