package dev.fixpoint.sql.command;

import dev.fixpoint.catalog.View;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.control.Option;

/** ALTER VIEW, for all but its name and its query. */
public record AlterView(
    Name view, AlterTable.Properties properties, Option<View.SchemaMode> schemaMode)
    implements ParsedStatement {}
