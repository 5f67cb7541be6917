package dev.fixpoint.sql.command;

import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import java.util.Map;

/** A command on a database, which SQL also calls a schema or a namespace. */
public sealed interface NamespaceCommand extends ParsedStatement {
  /** CREATE DATABASE. */
  record Create(Name name, boolean ifNotExists, Map<String, String> properties)
      implements NamespaceCommand {}

  /** DROP DATABASE. */
  record Drop(Name name, boolean ifExists, boolean cascade) implements NamespaceCommand {}

  /** USE. */
  record Use(Name name) implements NamespaceCommand {}
}
