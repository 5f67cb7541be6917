package dev.fixpoint.compare.run;

/** A run has more rows or more freedom than can be followed, so it proves nothing either way. */
final class Undecidable extends RuntimeException {
  Undecidable(String reason) {
    super(reason, null, false, false);
  }
}
