package dev.fixpoint.analyzer.scope;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedWith;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** What the name of a CTE stands for at some place. */
public sealed interface NamedQuery {
  /** The name as it was declared. */
  String name();

  /**
   * A CTE that has been resolved.
   *
   * @param columns its columns, under the names of its column list
   * @param sources the same columns as its plan gives them
   */
  record Defined(String name, int id, Namespace columns, Array<Column> sources)
      implements NamedQuery {}

  /** A recursive CTE, seen from its own step. */
  record PreviousRound(String name, int unionId, Namespace columns, LogicalPlan anchor)
      implements NamedQuery {}

  /**
   * A CTE of WITH RECURSIVE, seen from a part of its definition that cannot refer to it.
   *
   * @param union the UNION whose last input can, if the definition is one
   */
  record InDefinition(UnresolvedWith.Definition definition, @Nullable Span union)
      implements NamedQuery {
    @Override
    public String name() {
      return definition.name();
    }
  }
}
