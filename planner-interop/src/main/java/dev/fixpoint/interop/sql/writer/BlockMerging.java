package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.Sql.Content;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.HashSet;
import java.util.Set;

/**
 * Decides whether a node's expressions can use a block's values as they are. If not, the block is
 * nested, which gives each value a name. Only short values are ever written twice, so the SQL
 * cannot grow exponentially, and a random value is drawn once.
 */
final class BlockMerging {
  /** What can stand in a select list or in WHERE, but not in every other clause. */
  static final Set<Content> SUBQUERIES = Set.of(Content.SUBQUERY);

  private static final Set<Content> NOT_IN_LAMBDAS =
      Set.of(Content.SUBQUERY, Content.AGGREGATE, Content.WINDOW, Content.GROUP_KEY);

  private BlockMerging() {}

  /**
   * Nests the block if that is needed.
   *
   * @param later the columns that are read again above the node
   * @param forbidden what the node's clause cannot hold
   */
  static void prepare(
      Block block, Array<? extends Expression> uses, ColumnSet later, Set<Content> forbidden) {
    if (!canInline(block, uses, later, forbidden)) {
      block.nest();
    }
  }

  /** Prepares a block for a subquery that reads some of its columns. */
  static void prepareForSubquery(Block block, ColumnSet read) {
    block.backTo(Block.Stage.ROWS);
    for (int id : read.ids()) {
      Sql value = block.find(id);
      if (value != null && !value.isRepeatable()) {
        block.nest();
      }
    }
  }

  private static boolean canInline(
      Block block, Array<? extends Expression> uses, ColumnSet later, Set<Content> forbidden) {
    boolean hasLambda = false;
    for (Expression use : uses) {
      hasLambda |= use.contains(Trait.LAMBDA_VARIABLE);
      if (use.contains(Trait.SUBQUERY)) {
        use.collect(Subquery.class)
            .filter(subquery -> subquery.isCorrelated() || subquery.kind() != Subquery.Kind.SCALAR)
            .forEach(subquery -> prepareForSubquery(block, subquery.references()));
      }
    }
    Set<Integer> usedOnce = new HashSet<>();
    for (Expression use : uses) {
      boolean readsClause = false;
      for (Column column : use.collect(Column.class)) {
        Sql value = block.find(column.id());
        readsClause |= value != null && value.holdsAny(NOT_IN_LAMBDAS);
        if (value != null
            && (value.holds(Content.VOLATILE)
                || value.holdsAny(forbidden)
                || (hasLambda && value.holdsAny(NOT_IN_LAMBDAS))
                || (!value.isRepeatable()
                    && (later.contains(column) || !usedOnce.add(column.id()))))) {
          return false;
        }
      }
      if (readsClause && block.speller().mayOpenScope(use)) {
        return false;
      }
    }
    return true;
  }
}
