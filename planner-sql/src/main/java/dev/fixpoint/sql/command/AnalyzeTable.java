package dev.fixpoint.sql.command;

import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * ANALYZE TABLE … COMPUTE STATISTICS.
 *
 * @param columns those of FOR COLUMNS
 * @param scans false for NOSCAN
 */
public record AnalyzeTable(
    Name table,
    Option<PartitionSpec> partition,
    Array<Name> columns,
    boolean allColumns,
    boolean scans)
    implements ParsedStatement {}
