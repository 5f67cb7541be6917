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

  /** ALTER DATABASE. */
  record Alter(Name name, AlterTable.Properties properties) implements NamespaceCommand {}

  /**
   * USE.
   *
   * @param mayBeCatalog false for USE DATABASE
   */
  record Use(Name name, boolean mayBeCatalog) implements NamespaceCommand {}

  /** SET CATALOG or USE CATALOG. */
  record UseCatalog(Name name) implements NamespaceCommand {}

  /** CREATE CATALOG. */
  record CreateCatalog(Name name, boolean ifNotExists) implements NamespaceCommand {}

  /** DROP CATALOG. */
  record DropCatalog(Name name, boolean ifExists, boolean cascade) implements NamespaceCommand {}
}
