package dev.fixpoint.display;

/** Numbers of things, as messages word them. */
public final class Counts {
  private Counts() {}

  /** {@code 1 column}, {@code 2 columns}. */
  public static String of(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
