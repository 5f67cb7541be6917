package dev.fixpoint.sql.command;

import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.control.Option;

/** TRUNCATE TABLE. */
public record TruncateTable(Name table, Option<PartitionSpec> partition)
    implements ParsedStatement {}
