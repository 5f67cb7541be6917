package dev.fixpoint.analysis;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.write.Write;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * What flows into the result of a query, or into the target of one write.
 *
 * @param write none for a query
 * @param columns a query's output columns, or the target's columns that get a value
 * @param rowInputs what joins, filters, groups or sorts the rows, and so bears on every column
 * @param tables the tables whose rows are read for it, sorted by name
 */
public record Dataflow(
    Option<Write> write,
    Array<ColumnLineage> columns,
    Array<LineageInput> rowInputs,
    Array<Table> tables) {}
