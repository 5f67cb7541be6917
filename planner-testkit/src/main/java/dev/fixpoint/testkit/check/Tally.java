package dev.fixpoint.testkit.check;

import java.util.Locale;

/**
 * How much a search has tested.
 *
 * @param fired the plans that the subject changed
 * @param kinds those of them whose change was unlike all before it
 * @param tested those of them that were tested; most repeats of a well-tested kind are not
 * @param judged those tested on which the checks could be made
 */
public record Tally(int plans, int fired, int kinds, int tested, int judged) {
  public static final Tally NONE = new Tally(0, 0, 0, 0, 0);

  Tally plusPlan() {
    return new Tally(plans + 1, fired, kinds, tested, judged);
  }

  Tally plusFiring(boolean isNewKind) {
    return new Tally(plans, fired + 1, kinds + (isNewKind ? 1 : 0), tested, judged);
  }

  Tally plusTest(boolean wasJudged) {
    return new Tally(plans, fired, kinds, tested + 1, judged + (wasJudged ? 1 : 0));
  }

  public double firingRate() {
    return plans == 0 ? 0 : (double) fired / plans;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "fired on %d of %d plans (%.1f%%), in %d %s",
        fired,
        plans,
        100 * firingRate(),
        kinds,
        kinds == 1 ? "way" : "ways");
  }
}
