package dev.fixpoint.compare.logic;

/** A proof has to be given up. The message says why, for the user. */
public final class OutOfReach extends RuntimeException {
  public OutOfReach(String reason) {
    super(reason, null, false, false);
  }
}
