package dev.fixpoint.cost;

import java.util.Arrays;

/**
 * Bounds one column of a sample by a range of another with which it rises, as a date's key rises
 * with its year. The keys of the year 2000 lie above the greatest key of any sampled row of an
 * earlier year, and below the least of any later one. That holds even if no row of 2000 was
 * sampled.
 */
final class Trend {
  /** With fewer rows on one side of a range, the order may be chance. */
  private static final int SIGNIFICANT_ROWS = 8;

  private final SampledColumn leading;
  private final SampledColumn following;

  /**
   * For each code of the leading column, the following one's greatest code in the rows below it.
   */
  private final int[] greatestBelow;

  /** Likewise its least code in the rows from that code on. */
  private final int[] leastFrom;

  Trend(SampledColumn leading, SampledColumn following, int rows) {
    int end = leading.distinctValues();
    this.leading = leading;
    this.following = following;
    this.greatestBelow = new int[end + 1];
    this.leastFrom = new int[end + 1];
    Arrays.fill(greatestBelow, SampledColumn.NULL);
    Arrays.fill(leastFrom, Integer.MAX_VALUE);
    for (int row = 0; row < rows; row++) {
      int code = leading.codes[row];
      int value = following.codes[row];
      if (code != SampledColumn.NULL && value != SampledColumn.NULL) {
        greatestBelow[code + 1] = Math.max(greatestBelow[code + 1], value);
        leastFrom[code] = Math.min(leastFrom[code], value);
      }
    }
    for (int i = 1; i <= end; i++) {
      greatestBelow[i] = Math.max(greatestBelow[i], greatestBelow[i - 1]);
      leastFrom[end - i] = Math.min(leastFrom[end - i], leastFrom[end - i + 1]);
    }
  }

  /** Narrows a range of the following column to the rows with these codes of the leading one. */
  ValueRange narrow(ValueRange range, int from, int to) {
    int before = greatestBelow[from];
    int after = leastFrom[to];
    boolean isBounded =
        before != SampledColumn.NULL
            && after != Integer.MAX_VALUE
            && before <= after
            && leading.countWithin(0, from) >= SIGNIFICANT_ROWS
            && leading.countWithin(to, leading.distinctValues()) >= SIGNIFICANT_ROWS;
    return isBounded
        ? range.within(following.positions[before], following.positions[after])
        : range;
  }
}
