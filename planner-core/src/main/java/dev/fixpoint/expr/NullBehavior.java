package dev.fixpoint.expr;

/** What is known about when a call is NULL. */
public enum NullBehavior {
  /** NULL exactly if some argument is. */
  IFF_NULL_ARGUMENT,
  /** NULL if some argument is, and perhaps at other times. */
  PROPAGATES,
  /** NULL only if some argument is, and not always then. */
  ONLY_FROM_NULL,
  NEVER_NULL,
  /** Nothing is known. */
  UNKNOWN;

  /** Whether a NULL argument makes the call NULL. */
  public boolean propagatesNull() {
    return this == IFF_NULL_ARGUMENT || this == PROPAGATES;
  }

  /** Whether the call can be NULL although no argument is. */
  public boolean introducesNull() {
    return this == PROPAGATES || this == UNKNOWN;
  }
}
