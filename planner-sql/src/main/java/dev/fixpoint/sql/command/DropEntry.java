package dev.fixpoint.sql.command;

import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;

/** DROP TABLE or DROP VIEW. */
public record DropEntry(Name name, boolean isView, boolean ifExists) implements ParsedStatement {}
