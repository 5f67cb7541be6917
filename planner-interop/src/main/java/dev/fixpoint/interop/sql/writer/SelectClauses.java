package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.interop.sql.syntax.Compound;
import dev.fixpoint.interop.sql.syntax.Ending;
import dev.fixpoint.interop.sql.syntax.From;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Select;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.Sql.Content;
import dev.fixpoint.interop.sql.syntax.SqlQuery;
import dev.fixpoint.interop.sql.syntax.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clauses of an open SELECT, other than its select list and its order. */
final class SelectClauses {
  /** The set operation that is the only thing in FROM, with its columns. */
  record PassedThrough(Compound query, List<Sql> columns) {}

  final List<Sql> where = new ArrayList<>();
  final List<Sql> having = new ArrayList<>();

  /**
   * Conditions of lower filters in the current clause, which a later one that can fail relies on.
   */
  final List<Sql> guards = new ArrayList<>();

  Block.Stage stage = Block.Stage.ROWS;
  @Nullable From from;
  List<Sql> groupBy = List.of();
  @Nullable List<Sql> distinctValues;
  @Nullable Sql limit;
  @Nullable PassedThrough passedThrough;
  boolean isGlobalAggregate;
  boolean hasGroupingSets;
  boolean hasLateralView;
  boolean joinsRows;
  private boolean unionIsDistinct;

  /** Whether some column is more than a column of FROM, which an outer join would not pad. */
  boolean computesValues;

  /** Whether something in it is random, so that a join would change how often it is drawn. */
  boolean isVolatile;

  void filter(List<Sql> conditions) {
    (stage == Block.Stage.ROWS ? where : having).addAll(conditions);
    isVolatile |= conditions.stream().anyMatch(condition -> condition.holds(Content.VOLATILE));
  }

  void distinct(List<Sql> values) {
    if (passedThrough != null && isJustUnionOf(values)) {
      passedThrough = new PassedThrough(passedThrough.query().asUnionDistinct(), values);
      unionIsDistinct = true;
    }
    distinctValues = values;
    stage = Block.Stage.DISTINCT;
  }

  boolean isJustUnionOf(List<Sql> values) {
    return passedThrough != null && passesThrough(values) && passedThrough.query().isUnionAll();
  }

  /** DISTINCT applies to the select list, which must therefore be what was made distinct. */
  boolean allowsSelecting(List<Sql> items) {
    return distinctValues == null || new HashSet<>(items).equals(new HashSet<>(distinctValues));
  }

  SqlQuery toQuery(List<Sql> items, Ending ending) {
    if (passedThrough != null
        && passesThrough(items)
        && (distinctValues == null || unionIsDistinct)
        && ending.sortsBySelectedColumns()) {
      return passedThrough.query().ended(ending);
    }
    List<Sql> conditions = new ArrayList<>(having);
    if (isGlobalAggregate && items.stream().noneMatch(item -> item.holds(Content.AGGREGATE))) {
      // Only an aggregate function makes one row of all.
      conditions.add(Sql.of(Precedence.COMPARISON, new Text("count(*) >= 0")));
    }
    return new Select(
        distinctValues != null,
        items.isEmpty() ? List.of(Block.FILLER) : items,
        from,
        List.copyOf(where),
        groupBy,
        conditions,
        ending);
  }

  private boolean passesThrough(List<Sql> items) {
    return passedThrough != null
        && items.equals(passedThrough.columns())
        && from != null
        && !from.hasJoins()
        && where.isEmpty()
        && groupBy.isEmpty()
        && having.isEmpty();
  }
}
