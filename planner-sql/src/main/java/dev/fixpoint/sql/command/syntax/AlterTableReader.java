package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.command.AlterTable;
import dev.fixpoint.sql.command.PartitionChange;
import dev.fixpoint.sql.command.PartitionSpec;
import dev.fixpoint.sql.command.RenameEntry;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;

/** Reads ALTER TABLE. */
final class AlterTableReader {
  private AlterTableReader() {}

  static ParsedStatement read(CommandCursor cursor) {
    cursor.expect("ALTER TABLE");
    Name table = cursor.name();
    if (cursor.accept("RENAME TO")) {
      return new RenameEntry(table, cursor.name(), false);
    }
    // These change what a query reads, so ignoring them would show what they hide.
    CommandClauses.refuse(cursor, "SET ROW FILTER");
    CommandClauses.refuse(cursor, "EXCHANGE PARTITION");
    return new AlterTable(table, Array.narrow(changes(cursor)));
  }

  private static Array<? extends AlterTable.Change> changes(CommandCursor cursor) {
    Option<AlterTable.Change> single =
        MentionReader.read(PassiveSyntax.TABLE_ACTIONS, cursor)
            .<AlterTable.Change>map(passive -> new AlterTable.Unseen(passive.mentions()))
            .orElse(() -> CommandClauses.propertyChange(cursor, "TBLPROPERTIES"))
            .orElse(
                () ->
                    Option.when(
                        CommandClauses.acceptCollation(cursor), CommandClauses.NO_PROPERTIES))
            .orElse(() -> constraintChange(cursor));
    if (single.isDefined()) {
      return single.toArray();
    }
    if (cursor.sees("ADD|DROP|REPLACE PARTITION FIELD")) {
      return partitionFields(cursor);
    }
    if (cursor.sees("ADD PARTITION") || cursor.sees("ADD IF NOT EXISTS")) {
      return addedPartitions(cursor);
    }
    if (cursor.sees("DROP PARTITION") || cursor.sees("DROP IF EXISTS")) {
      return droppedPartitions(cursor);
    }
    Option<PartitionSpec> partition = CommandClauses.optionalPartition(cursor);
    if (partition.isEmpty()) {
      return ColumnChangeReader.read(cursor);
    }
    if (cursor.accept("RENAME TO")) {
      return Array.of(
          new PartitionChange.Rename(partition.get(), CommandClauses.partition(cursor)));
    }
    cursor.require(cursor.sees("CHANGE|ADD|REPLACE"));
    throw SqlException.unsupported("changing the columns of one partition")
        .orAt(partition.get().span());
  }

  private static Option<AlterTable.Change> constraintChange(CommandCursor cursor) {
    int start = cursor.position();
    if (cursor.accept("ADD") && ConstraintReader.isNext(cursor)) {
      return Option.some(new AlterTable.AddConstraint(ConstraintReader.ofTable(cursor)));
    }
    cursor.rewind(start);
    boolean isNamed = cursor.accept("DROP CONSTRAINT");
    if (!isNamed && !cursor.accept("DROP PRIMARY KEY")) {
      return Option.none();
    }
    boolean ifExists = cursor.accept("IF EXISTS");
    Option<Name> name = Option.when(isNamed, cursor::identifier);
    cursor.accept("RESTRICT|CASCADE");
    return Option.some(new AlterTable.DropConstraint(name, ifExists));
  }

  private static Array<PartitionChange> partitionFields(CommandCursor cursor) {
    if (cursor.accept("ADD PARTITION FIELD")) {
      return Array.of(addedField(cursor));
    }
    boolean replaces = cursor.sees("REPLACE");
    cursor.expect("DROP|REPLACE PARTITION FIELD");
    PartitionChange drop = new PartitionChange.DropField(LayoutReader.partitionField(cursor));
    cursor.require(!replaces || cursor.accept("WITH"));
    return replaces ? Array.of(drop, addedField(cursor)) : Array.of(drop);
  }

  private static PartitionChange addedField(CommandCursor cursor) {
    return new PartitionChange.AddField(
        LayoutReader.partitionField(cursor),
        Option.when(cursor.accept("AS"), () -> cursor.identifier().last()));
  }

  private static Array<PartitionChange> addedPartitions(CommandCursor cursor) {
    cursor.expect("ADD");
    boolean ifNotExists = cursor.accept("IF NOT EXISTS");
    List<PartitionChange> changes = new ArrayList<>();
    do {
      PartitionSpec partition = CommandClauses.partition(cursor);
      Option<String> location = Option.when(cursor.accept("LOCATION"), cursor::string);
      changes.add(new PartitionChange.Add(partition, ifNotExists, location.isDefined()));
    } while (cursor.accept(",") || cursor.sees("PARTITION"));
    return Array.ofAll(changes);
  }

  private static Array<PartitionChange> droppedPartitions(CommandCursor cursor) {
    cursor.expect("DROP");
    boolean ifExists = cursor.accept("IF EXISTS");
    Array<PartitionSpec> partitions = cursor.list(CommandClauses::partition);
    cursor.accept("IGNORE PROTECTION");
    cursor.accept("PURGE");
    return partitions.map(partition -> new PartitionChange.Drop(partition, ifExists));
  }
}
