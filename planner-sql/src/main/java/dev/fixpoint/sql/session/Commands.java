package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.command.CreateTable;
import dev.fixpoint.sql.command.DropEntry;
import dev.fixpoint.sql.command.NamespaceCommand;
import dev.fixpoint.sql.command.SettingCommand;
import dev.fixpoint.sql.parser.ParsedStatement;
import io.vavr.control.Option;

/** Hands each command to the executor of its family. One that fails changes nothing. */
public final class Commands {
  private final SessionCatalog catalog;

  private final Writes writes;
  private final Entries entries;
  private final TableDefinitions tables;

  public Commands(SessionCatalog catalog, boolean computesRows) {
    Analyzer analyzer = new Analyzer(catalog.settings());
    this.catalog = catalog;
    this.writes = new Writes(catalog, computesRows);
    this.entries = new Entries(catalog);
    this.tables = new TableDefinitions(catalog, analyzer);
  }

  public Writes writes() {
    return writes;
  }

  /** Returns the plan of the command's answer, if it has one. */
  public Option<LogicalPlan> execute(ParsedStatement statement, QueryContext context) {
    if (statement instanceof SettingCommand command) {
      return catalog.configuration().execute(command);
    }
    if (statement instanceof CreateTable create) {
      createTable(create, context);

    } else if (statement instanceof DropEntry drop) {
      entries.drop(drop, context);
    } else if (statement instanceof NamespaceCommand.Create create) {
      catalog.createDatabase(create);
    } else if (statement instanceof NamespaceCommand.Drop drop) {
      catalog.dropDatabase(drop);
    } else {
      catalog.use(((NamespaceCommand.Use) statement).name());
    }
    return Option.none();
  }

  private void createTable(CreateTable create, QueryContext context) {
    TableName name = catalog.placeOf(create.name(), create.visibility());
    if (entries.mayCreate(name, create.name(), create.ifExists(), false)) {
      catalog.put(tables.define(name, create, context));
    }
  }
}
