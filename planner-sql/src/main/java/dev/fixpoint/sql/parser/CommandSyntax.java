package dev.fixpoint.sql.parser;

import io.vavr.control.Option;

/**
 * The statements that the grammar leaves to a {@link CommandCursor}: all but queries and writes.
 */
public interface CommandSyntax {
  /** The kind of command that the first words announce, if any. */
  Option<String> kindOf(CommandCursor cursor);

  /** Reads a command from its first word. */
  ParsedStatement read(CommandCursor cursor);
}
