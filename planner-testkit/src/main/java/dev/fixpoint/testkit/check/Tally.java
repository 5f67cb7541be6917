package dev.fixpoint.testkit.check;

import java.util.Locale;

/**
 * How much a search has tested.
 *
 * @param fired the plans that the subject changed
 * @param judged those of them on which the checks could be made
 */
public record Tally(int plans, int fired, int judged) {
  public static final Tally NONE = new Tally(0, 0, 0);

  Tally plus(boolean hasFired, boolean wasJudged) {
    return new Tally(plans + 1, fired + (hasFired ? 1 : 0), judged + (wasJudged ? 1 : 0));
  }

  public double firingRate() {
    return plans == 0 ? 0 : (double) fired / plans;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT, "fired on %d of %d plans (%.1f%%)", fired, plans, 100 * firingRate());
  }
}
