package dev.fixpoint.optimizer;

import dev.fixpoint.optimizer.column.EliminateSubqueryAliases;
import dev.fixpoint.optimizer.column.RemoveNoopOperators;
import dev.fixpoint.rule.Batch;
import io.vavr.collection.Array;

/** The built-in batches and their rules, in the order in which they run. */
final class Batches {
  private Batches() {}

  static Array<Batch> standard() {
    return Array.of(
        Batch.once("Finish Analysis", new EliminateSubqueryAliases(), new RemoveNoopOperators()),
        Batch.toFixpoint(nameOf(Phase.EARLY)),
        operators(),
        Batch.toFixpoint(nameOf(Phase.LATE)));
  }

  /** The batch that takes a phase's rules. */
  static String nameOf(Phase phase) {
    return switch (phase) {
      case EARLY -> "Early";
      case OPERATORS -> "Operators";
      case LATE -> "Late";
    };
  }

  private static Batch operators() {
    return Batch.toFixpoint(nameOf(Phase.OPERATORS), new RemoveNoopOperators());
  }
}
