package dev.fixpoint.expr;

import org.jspecify.annotations.Nullable;

/** Two things that together tell a node from others of its class. */
record Details(Object first, Object second) {
  // Spelled out because a record's own methods are linked at run time, which slows start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Details that && first.equals(that.first) && second.equals(that.second);
  }

  @Override
  public int hashCode() {
    return 31 * first.hashCode() + second.hashCode();
  }
}
