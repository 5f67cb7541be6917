package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.analyzer.context.TableAssumptions;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.CatalogChange;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.command.AlterTable;
import dev.fixpoint.sql.command.AlterView;
import dev.fixpoint.sql.command.ColumnChange;
import dev.fixpoint.sql.command.CreateViewCommand;
import dev.fixpoint.sql.command.IfExists;
import dev.fixpoint.sql.command.Mentions;
import dev.fixpoint.sql.command.PartitionChange;
import dev.fixpoint.sql.command.RedefineView;
import dev.fixpoint.sql.command.RenameEntry;
import dev.fixpoint.sql.command.SetComment;
import dev.fixpoint.sql.command.TableConstraint;
import dev.fixpoint.sql.command.TruncateTable;
import dev.fixpoint.sql.command.Visibility;
import dev.fixpoint.sql.command.WrittenExpression;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Carries out ALTER TABLE, ALTER VIEW, TRUNCATE and COMMENT ON. */
final class Alterations {
  private final SessionCatalog catalog;
  private final Analyzer analyzer;
  private final PassiveCommands passive;
  private final boolean computesRows;

  Alterations(
      SessionCatalog catalog, Analyzer analyzer, PassiveCommands passive, boolean computesRows) {
    this.catalog = catalog;
    this.analyzer = analyzer;
    this.passive = passive;
    this.computesRows = computesRows;
  }

  void alter(AlterTable alter, QueryContext context) {
    assumeColumnsOf(alter, context);
    StoredTable contents = contentsOf(alter.table(), AccessControl.Kind.ALTER, context);
    List<Runnable> announcements = new ArrayList<>();
    for (AlterTable.Change change : alter.changes()) {
      context.deadline().check();
      Table before = contents.table();
      contents = changed(contents, change, alter.table(), context);
      Table after = contents.table();
      announcements.add(() -> announce(change, before, after));
    }
    if (contents.table().columns().size() > catalog.settings().limits().columns()) {
      throw SqlException.limitExceeded(
          "a row has more than " + catalog.settings().limits().columns() + " columns");
    }
    catalog.put(contents);
    announcements.forEach(Runnable::run);
  }

  private void assumeColumnsOf(AlterTable alter, QueryContext context) {
    for (TableAssumptions assumptions : catalog.directory().assumptions()) {
      TableName table = catalog.require(alter.table(), context).name();
      for (AlterTable.Change change : alter.changes()) {
        if (change instanceof ColumnChange.OfOne one && !(change instanceof ColumnChange.Add)) {
          assumptions.requestColumn(table, one.name().parts().head(), false);
        }
      }
      assumptions.grant();
    }
  }

  private void announce(AlterTable.Change change, Table before, Table after) {
    if (change instanceof AlterTable.Unseen unseen && unseen.mentions().bringsRows()) {
      passive.announceLoad(unseen.mentions(), before);
    }
    Set<String> kept = after.columns().map(TableColumn::name).toJavaSet();
    Option<String> newName =
        change instanceof ColumnChange.Rename rename
            ? Option.some(rename.newName().last())
            : Option.none();
    for (TableColumn gone : before.columns().reject(column -> kept.contains(column.name()))) {
      catalog.announce(new CatalogChange.ColumnReplaced(before, gone, newName));
    }
  }

  private StoredTable changed(
      StoredTable contents, AlterTable.Change change, Name name, QueryContext context) {
    DefinitionChecks checks = new DefinitionChecks(analyzer, context);
    Table table = contents.table();
    if (change instanceof ColumnChange column) {
      StoredTable edited = new ColumnEdits(catalog, checks, contents).apply(column);
      Array<TableConstraint> constraints =
          change instanceof ColumnChange.Add add ? add.column().constraints() : Array.empty();
      return constraints.foldLeft(
          edited, (each, constraint) -> constrained(each, constraint, checks));
    } else if (change instanceof PartitionChange partition) {
      return table.isAssumed()
          ? contents
          : new PartitionEdits(contents, catalog, context, computesRows).apply(partition);
    } else if (change instanceof AlterTable.Properties properties) {
      return contents.relabelled(table.withProperties(properties.applyTo(table.properties())));
    } else if (change instanceof AlterTable.AddConstraint add) {
      return constrained(contents, add.constraint(), checks);
    } else if (change instanceof AlterTable.DropConstraint drop) {
      return contents.redefined(TableConstraints.drop(table, drop), contents.rows());
    }
    Mentions mentions = ((AlterTable.Unseen) change).mentions();
    passive.check(mentions, table, name, context);
    return mentions.bringsRows() ? contents.withUnknownRows() : contents;
  }

  private StoredTable constrained(
      StoredTable contents, TableConstraint constraint, DefinitionChecks checks) {
    for (WrittenExpression condition : constraint.condition()) {
      checks.conditionOnRows(
          condition, constraint.holds() ? contents : new StoredTable(contents.table()));
    }
    return contents.redefined(
        TableConstraints.add(contents.table(), constraint, catalog), contents.rows());
  }

  void truncate(TruncateTable truncate, QueryContext context) {
    Table table = catalog.requireTable(truncate.table(), context);
    if (!table.isAssumed()) {
      removeRows(table, truncate, context);
    }
    if (truncate.partition().isEmpty()) {
      catalog.announce(new CatalogChange.Emptied(table));
    }
  }

  private void removeRows(Table table, TruncateTable truncate, QueryContext context) {
    if (!computesRows && catalog.ownContentsOf(table).isEmpty()) {
      // It is only checked, as a write to such a table is.
      catalog
          .access()
          .requireChange(AccessControl.Kind.DELETE, table, context.user(), truncate.table().span());
      truncate.partition().forEach(new Partitions(table, catalog, context)::matching);
      return;
    }
    StoredTable contents = contentsOf(truncate.table(), AccessControl.Kind.DELETE, context);
    catalog.put(
        new PartitionEdits(contents, catalog, context, computesRows)
            .truncate(truncate.partition()));
  }

  void alter(AlterView alter, QueryContext context) {
    View view = ownView(alter.view(), context);
    catalog.put(
        view.withProperties(alter.properties().applyTo(view.properties()))
            .withSchemaMode(alter.schemaMode().getOrElse(view.schemaMode())),
        catalog.access().creatorOf(view.name()));
  }

  /** The CREATE OR REPLACE VIEW that does what ALTER VIEW … AS asks for. */
  CreateViewCommand asCreation(RedefineView redefine, QueryContext context) {
    return redefine.replacing(ownView(redefine.definition().name(), context));
  }

  void comment(SetComment comment, QueryContext context) {
    Name name = comment.entry();
    AlterTable.Properties property = SetComment.asProperty(comment.text());
    if (catalog.require(name, context) instanceof Table) {
      AlterTable.Change change =
          comment
              .column()
              .<AlterTable.Change>map(column -> new ColumnChange.SetComment(column, comment.text()))
              .getOrElse(property);
      alter(new AlterTable(name, Array.of(change)), context);
    } else if (comment.column().isEmpty()) {
      alter(new AlterView(name, property, Option.none()), context);
    }
  }

  void rename(RenameEntry rename, QueryContext context) {
    CatalogEntry entry = catalog.require(rename.name(), context);
    TableName old = entry.name();
    boolean takesEitherCommand =
        Entries.isTemporary(old) || (entry instanceof Table table && table.isAssumed());
    if (takesEitherCommand ? entry instanceof View : rename.isView()) {
      View view = ownView(rename.name(), context);
      String creator = catalog.access().creatorOf(old);
      catalog.put(view.withName(newPlace(old, rename.newName())), creator);
    } else {
      StoredTable contents = contentsOf(rename.name(), AccessControl.Kind.ALTER, context);
      TableName name = newPlace(old, rename.newName());
      catalog.put(contents.relabelled(contents.table().withName(name)));
      catalog.announce(new CatalogChange.Renamed(contents.table(), name));
    }
    catalog.forget(old);
  }

  /** A name without a qualifier stays in the old one's schema. */
  private TableName newPlace(TableName old, Name written) {
    TableName name = new TableName(old.catalog(), old.namespace(), written.last());
    if (written.parts().size() > 1) {
      boolean namesCatalog = catalog.databases().catalogNamed(written.parts().head()).isDefined();
      Name full =
          namesCatalog ? written : new Name(written.parts().prepend(old.catalog()), written.span());
      name =
          catalog.placeOf(
              full, Entries.isTemporary(old) ? Visibility.TEMPORARY : Visibility.STORED);
    }
    if (!name.catalog().equals(old.catalog()) || PathTables.isPath(old)) {
      throw SqlException.unsupported("renaming a path, or into another catalog,")
          .orAt(written.span());
    }
    new Entries(catalog).mayCreate(name, written, IfExists.FAIL, false);
    return name;
  }

  private StoredTable contentsOf(Name name, AccessControl.Kind kind, QueryContext context) {
    Table table = catalog.requireTable(name, context);
    catalog.access().requireChange(kind, table, context.user(), name.span());
    return catalog.ownContentsOf(table).getOrElseThrow(() -> SessionCatalog.notOwn(name));
  }

  private View ownView(Name name, QueryContext context) {
    if (!(catalog.require(name, context) instanceof View view)) {
      throw new SqlException(
          "EXPECT_VIEW_NOT_TABLE", "`" + name + "` is a table; use ALTER TABLE", name.span());
    }
    catalog.access().requireChange(AccessControl.Kind.ALTER, view, context.user(), name.span());
    catalog.requireOwn(view, name);
    return view;
  }
}
