package dev.fixpoint.cost;

import static java.lang.Math.max;
import static java.lang.Math.min;

import java.util.ArrayList;
import java.util.List;

/**
 * Estimates an equality between two columns of different inputs.
 *
 * <p>Values that either side lists are matched one by one, which is what keeps a skewed key from
 * being underestimated. The other values are taken to be drawn independently from the larger of the
 * two domains, within the range that the sides share.
 */
final class KeyMatch {
  private static final int MAX_ORIGINS = 3;

  private final ColumnEstimate left;
  private final ColumnEstimate right;
  private final double low;
  private final double high;
  private final Unlisted leftRest;
  private final Unlisted rightRest;
  private final int listedValues;
  private final double unlistedValues;

  /** The share of all pairs of rows that match. */
  double selectivity;

  /** The share of the left rows that have a match. */
  double leftMatched;

  double rightMatched;

  /** What one side is expected to have of a value that it does not list. */
  private record Unlisted(double share, double presence) {
    static Unlisted of(ColumnEstimate side, double part, double values) {
      return new Unlisted(
          side.restShare() * part / max(1, values),
          Chances.clamp(side.rest.distinct() * part / max(1, values)));
    }
  }

  private interface Visitor {
    void visit(
        double key, double leftShare, double leftPresence, double rightShare, double rightPresence);
  }

  KeyMatch(ColumnEstimate left, ColumnEstimate right) {
    this.left = left;
    this.right = right;
    low = max(left.rest.range().low, right.rest.range().low);
    high = min(left.rest.range().high, right.rest.range().high);
    double leftPart = part(left);
    double rightPart = part(right);
    int leftListed = left.listed.size();
    int rightListed = right.listed.size();
    double values =
        domain(
            left.rest.domain() * leftPart + leftListed,
            right.rest.domain() * rightPart + rightListed);
    leftRest = Unlisted.of(left, leftPart, values - leftListed);
    rightRest = Unlisted.of(right, rightPart, values - rightListed);
    listedValues = leftListed + rightListed == 0 ? 0 : forEachListed(this::add);
    unlistedValues = max(listedValues == 0 ? 1 : 0, values - listedValues);
    selectivity =
        Chances.clamp(selectivity + unlistedValues * leftRest.share() * rightRest.share());
    leftMatched =
        Chances.clamp(leftMatched + unlistedValues * leftRest.share() * rightRest.presence());
    rightMatched =
        Chances.clamp(rightMatched + unlistedValues * rightRest.share() * leftRest.presence());
  }

  private double part(ColumnEstimate side) {
    return side.rest.range().isKnown() ? side.rest.share(low, high) : 1;
  }

  /**
   * Without distinct counts, the smaller input is taken to hold the key that the other refers to.
   */
  private double domain(double ofLeft, double ofRight) {
    if (left.rest.isCounted() == right.rest.isCounted()) {
      return left.rest.isCounted() ? max(ofLeft, ofRight) : min(ofLeft, ofRight);
    }
    return left.rest.isCounted() ? ofLeft : ofRight;
  }

  private void add(
      double key, double leftShare, double leftPresence, double rightShare, double rightPresence) {
    selectivity += leftShare * rightShare;
    leftMatched += leftShare * rightPresence;
    rightMatched += rightShare * leftPresence;
  }

  /** The key in the rows of an inner join of inputs of these sizes. */
  ColumnEstimate joined(double leftRows, double rightRows) {
    List<Origin> origins = new ArrayList<>(left.originsOf(leftRows, leftMatched));
    origins.addAll(right.originsOf(rightRows, rightMatched));
    return matched(false, origins.subList(0, min(origins.size(), MAX_ORIGINS)));
  }

  /** The key in the left rows that have a match. */
  ColumnEstimate semiJoined(double leftRows) {
    return matched(true, left.originsOf(leftRows, leftMatched));
  }

  private ColumnEstimate matched(boolean isSemi, List<Origin> origins) {
    ValueRange range = (left.rest.range().isKnown() ? left : right).rest.range().within(low, high);
    return new ColumnEstimate(
        0,
        listedValues == 0 ? ListedValues.NONE : matchedListed(isSemi),
        new ColumnEstimate.Rest(
            unlistedValues * leftRest.presence() * rightRest.presence(),
            unlistedValues,
            range,
            left.rest.isCounted() || right.rest.isCounted()),
        origins,
        Chances.MAX_ROWS);
  }

  private ListedValues matchedListed(boolean isSemi) {
    double total = isSemi ? leftMatched : selectivity;
    double scale = total <= 0 ? 0 : 1 / total;
    double[] keys = new double[listedValues];
    double[] shares = new double[listedValues];
    double[] presence = new double[listedValues];
    int[] next = {0};
    forEachListed(
        (key, leftShare, leftPresence, rightShare, rightPresence) -> {
          keys[next[0]] = key;
          shares[next[0]] = leftShare * (isSemi ? rightPresence : rightShare) * scale;
          presence[next[0]++] = leftPresence * rightPresence;
        });
    return new ListedValues(keys, shares, presence);
  }

  /** Merges the two lists, and returns the number of values that either has. */
  private int forEachListed(Visitor visitor) {
    double[] leftKeys = left.listed.keys;
    double[] rightKeys = right.listed.keys;
    int count = 0;
    for (int l = 0, r = 0; l < leftKeys.length || r < rightKeys.length; count++) {
      double leftKey = l < leftKeys.length ? leftKeys[l] : Double.POSITIVE_INFINITY;
      double rightKey = r < rightKeys.length ? rightKeys[r] : Double.POSITIVE_INFINITY;
      if (leftKey == rightKey) {
        visitor.visit(
            leftKey,
            left.listed.shares[l],
            left.presence(l++),
            right.listed.shares[r],
            right.presence(r++));
      } else if (leftKey < rightKey) {
        double possible = right.rest.range().contains(leftKey) ? 1 : 0;
        visitor.visit(
            leftKey,
            left.listed.shares[l],
            left.presence(l++),
            possible * rightRest.share(),
            possible * rightRest.presence());
      } else {
        double possible = left.rest.range().contains(rightKey) ? 1 : 0;
        visitor.visit(
            rightKey,
            possible * leftRest.share(),
            possible * leftRest.presence(),
            right.listed.shares[r],
            right.presence(r++));
      }
    }
    return count;
  }
}
