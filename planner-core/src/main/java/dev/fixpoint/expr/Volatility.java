package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;

/** How far a call's value is decided by its arguments. */
public enum Volatility {
  DETERMINISTIC,
  /** The same throughout one query, like {@code current_date}; never folded. */
  CONSTANT_WITHIN_QUERY,
  /** May differ from call to call; never folded, duplicated or moved to other rows. */
  NONDETERMINISTIC;

  long traits() {
    return switch (this) {
      case DETERMINISTIC -> 0;
      case CONSTANT_WITHIN_QUERY -> Trait.KNOWN_AT_RUN_TIME.mask();
      case NONDETERMINISTIC -> Trait.NONDETERMINISTIC.mask();
    };
  }
}
