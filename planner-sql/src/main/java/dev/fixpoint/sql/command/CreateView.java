package dev.fixpoint.sql.command;

import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import java.util.Map;

/**
 * CREATE VIEW.
 *
 * @param columnNames empty if the query names the columns
 * @param text the query as it was written
 */
public record CreateView(
    Name name,
    IfExists ifExists,
    Visibility visibility,
    Array<String> columnNames,
    View.SchemaMode schemaMode,
    Map<String, String> properties,
    LogicalPlan source,
    Span text)
    implements ParsedStatement {}
