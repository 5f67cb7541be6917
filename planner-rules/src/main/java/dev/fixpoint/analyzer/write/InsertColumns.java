package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.unresolved.UnresolvedAssignment;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedInsert;
import io.vavr.collection.Array;
import java.util.HashSet;
import java.util.Set;

/** Matches the columns of an INSERT's query with those of its table. */
final class InsertColumns {
  private final UnresolvedInsert insert;
  private final TargetTable target;
  private final Set<Integer> constant = new HashSet<>();

  InsertColumns(UnresolvedInsert insert, TargetTable target) {
    this.insert = insert;
    this.target = target;
    for (UnresolvedAssignment entry : insert.columns().staticPartition()) {
      constant.add(target.positionOf(entry.name().nameParts().last()));
    }
  }

  /**
   * The table's positions that the query fills, in its order, unless it goes by name; -1 if
   * unknown.
   */
  Array<Integer> byPosition() {
    Array<UnresolvedAttribute> listed = insert.columns().listed();
    return listed.isEmpty()
        ? target.writable().reject(constant::contains)
        : listed.map(name -> target.positionOf(name.nameParts().last()));
  }

  /** The table's position for each of the query's columns; -1 where a fault has been reported. */
  Array<Integer> match(Namespace query) {
    Array<Column> given = query.visible().map(Entry::column);
    if (insert.columns().byName()) {
      Set<Integer> taken = new HashSet<>();
      return given.map(column -> byName(column, taken));
    }
    checkList();
    Array<Integer> filled = byPosition();
    if (filled.size() == given.size() && !query.isIncomplete()) {
      return filled;
    }
    if (!query.isIncomplete()) {
      target.fail(
          "INSERT_COLUMN_ARITY_MISMATCH",
          Counts.of(filled.size(), "column")
              + " must be filled, but the query gives "
              + given.size(),
          insert.target().span());
    }
    return given.map(column -> -1);
  }

  private int byName(Column column, Set<Integer> taken) {
    int position = target.positionOf(column.name());
    Span where = insert.target().span();
    if (position < 0 || constant.contains(position)) {
      target.fail(
          "INCOMPATIBLE_DATA_FOR_TABLE.EXTRA_COLUMNS",
          position < 0
              ? "the table has no column `" + column.name() + "`"
              : "PARTITION gives `" + column.name() + "` its value already",
          where);
      return -1;
    }
    if (!taken.add(position)) {
      target.fail(
          "INCOMPATIBLE_DATA_FOR_TABLE.AMBIGUOUS_COLUMN_NAME",
          "the query has two columns named `" + column.name() + "`",
          where);
    }
    return position;
  }

  private void checkList() {
    Set<Integer> taken = new HashSet<>();
    for (UnresolvedAttribute name : insert.columns().listed()) {
      int position = target.require(name);
      if (position >= 0 && constant.contains(position)) {
        target.fail(
            "STATIC_PARTITION_COLUMN_IN_INSERT_COLUMN_LIST",
            "PARTITION gives `" + name + "` its value already",
            name.span());
      } else if (position >= 0 && !taken.add(position)) {
        target.fail("COLUMN_ALREADY_EXISTS", "`" + name + "` is listed twice", name.span());
      }
    }
  }
}
