package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.command.DropEntry;
import dev.fixpoint.sql.command.IfExists;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.control.Option;

/** What tables and views have in common: taking a name, and being dropped. */
final class Entries {
  private final SessionCatalog catalog;

  Entries(SessionCatalog catalog) {
    this.catalog = catalog;
  }

  /** False if IF NOT EXISTS finds the name taken. */
  boolean mayCreate(TableName name, Name written, IfExists ifExists, boolean isView) {
    Option<CatalogEntry> existing = catalog.find(name);
    if (existing.isEmpty()) {
      if (ifExists == IfExists.REPLACE_ONLY && !catalog.assumesTables()) {
        throw new SqlException(
            "TABLE_OR_VIEW_NOT_FOUND",
            "there is no table `" + written + "` to replace",
            written.span());
      }
      catalog.requireNoOtherSpelling(name, written);
      return true;
    }
    if (existing.get() instanceof Table table && table.isAssumed()) {
      return true;
    }
    if (ifExists == IfExists.IGNORE) {
      return false;
    }
    if (ifExists == IfExists.FAIL) {
      String errorClass =
          isTemporary(name) ? "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS" : "TABLE_OR_VIEW_ALREADY_EXISTS";
      throw new SqlException(
          errorClass, "there is a table or view `" + written + "` already", written.span());
    }
    if (!isTemporary(name) && (existing.get() instanceof View) != isView) {
      throw new SqlException(
          isView ? "EXPECT_VIEW_NOT_TABLE" : "EXPECT_TABLE_NOT_VIEW",
          "a table and a view cannot replace each other",
          written.span());
    }
    catalog.requireOwn(existing.get(), written);
    return true;
  }

  void drop(DropEntry drop, QueryContext context) {
    if (drop.ifExists() && catalog.find(drop.name(), context).isEmpty()) {
      return;
    }
    CatalogEntry entry = catalog.require(drop.name(), context);
    if (drop.isView()
        && entry instanceof Table table
        && !table.isAssumed()
        && !isTemporary(entry.name())) {
      throw new SqlException(
          "WRONG_COMMAND_FOR_OBJECT_TYPE",
          "`" + drop.name() + "` is a table; use DROP TABLE",
          drop.name().span());
    }
    catalog.requireOwn(entry, drop.name());
    catalog.drop(entry.name());
  }

  static boolean isTemporary(TableName name) {
    return name.catalog().isEmpty();
  }
}
