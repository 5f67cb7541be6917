package dev.fixpoint.compare.run;

import java.util.ArrayList;
import java.util.List;

/** Decides what SQL leaves open during one run, and can step through all ways to decide it. */
final class Choices {
  private static final class Choice {
    final int options;
    int taken;

    Choice(int options) {
      this.options = options;
    }
  }

  private final List<Choice> made = new ArrayList<>();
  private int position;

  /** One of so many options. A run repeats the one before it up to the choice that was advanced. */
  int among(int options) {
    if (options == 1) {
      return 0;
    }
    if (position == made.size()) {
      made.add(new Choice(options));
    }
    return made.get(position++).taken;
  }

  /** Prepares the next run; false if every combination has been run. */
  boolean advance() {
    position = 0;
    while (!made.isEmpty()) {
      Choice last = made.get(made.size() - 1);
      if (++last.taken < last.options) {
        return true;
      }
      made.remove(made.size() - 1);
    }
    return false;
  }
}
