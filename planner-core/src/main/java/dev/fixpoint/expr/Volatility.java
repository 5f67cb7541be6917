package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;

/** How far a call's value is decided by its arguments. */
public enum Volatility {
  DETERMINISTIC,
  /** The same throughout one query, like {@code current_date}; never folded. */
  CONSTANT_WITHIN_QUERY,
  /** May differ from call to call; never folded, duplicated or moved to other rows. */
  NONDETERMINISTIC;

  TraitSet traits() {
    return switch (this) {
      case DETERMINISTIC -> TraitSet.NONE;
      case CONSTANT_WITHIN_QUERY -> TraitSet.of(Trait.KNOWN_AT_RUN_TIME);
      case NONDETERMINISTIC -> TraitSet.of(Trait.NONDETERMINISTIC);
    };
  }
}
