package dev.fixpoint.sql.command;

import dev.fixpoint.unresolved.TableLayout;
import io.vavr.control.Option;

/** A change to a table's partitions, or to the fields that it is partitioned by. */
public sealed interface PartitionChange extends AlterTable.Change {
  /** ADD PARTITION. One with a LOCATION brings rows that are not known. */
  record Add(PartitionSpec partition, boolean ifNotExists, boolean hasLocation)
      implements PartitionChange {}

  /** DROP PARTITION. */
  record Drop(PartitionSpec partition, boolean ifExists) implements PartitionChange {}

  /** PARTITION … RENAME TO PARTITION. */
  record Rename(PartitionSpec from, PartitionSpec to) implements PartitionChange {}

  /** Iceberg's ADD PARTITION FIELD. */
  record AddField(TableLayout.Field field, Option<String> alias) implements PartitionChange {}

  /** Iceberg's DROP PARTITION FIELD. */
  record DropField(TableLayout.Field field) implements PartitionChange {}
}
