package dev.fixpoint.sql.command;

import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;

/** ALTER TABLE or ALTER VIEW … RENAME TO. */
public record RenameEntry(Name name, Name newName, boolean isView) implements ParsedStatement {}
