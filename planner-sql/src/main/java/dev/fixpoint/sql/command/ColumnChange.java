package dev.fixpoint.sql.command;

import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** A change to a table's columns. */
public sealed interface ColumnChange extends AlterTable.Change {
  /** A change to one column or, if the name has several parts, to a field of a struct. */
  sealed interface OfOne extends ColumnChange {
    Name name();
  }

  /** FIRST, or AFTER a sibling. */
  record Position(Option<Name> after) {}

  /** Hive's REPLACE COLUMNS, which leaves only the partition columns. */
  record ReplaceAll(Array<ColumnDefinition> columns) implements ColumnChange {}

  /** ADD COLUMN. */
  record Add(ColumnDefinition column, Option<Position> position, boolean ifNotExists)
      implements OfOne {
    @Override
    public Name name() {
      return column.name();
    }
  }

  /** DROP COLUMN. */
  record Drop(Name name, boolean ifExists) implements OfOne {}

  /** RENAME COLUMN. */
  record Rename(Name name, Name newName) implements OfOne {}

  /** ALTER COLUMN … TYPE. */
  record Retype(Name name, DataType type) implements OfOne {}

  /** ALTER COLUMN … FIRST or AFTER. */
  record Move(Name name, Position position) implements OfOne {}

  /** SET NOT NULL or DROP NOT NULL. */
  record SetNullable(Name name, boolean nullable) implements OfOne {}

  /** SET DEFAULT or DROP DEFAULT. */
  record SetDefault(Name name, Option<WrittenExpression> value) implements OfOne {}

  /** ALTER COLUMN … COMMENT. */
  record SetComment(Name name, Option<String> comment) implements OfOne {}
}
