package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.command.CreateTable;
import dev.fixpoint.sql.command.DropEntry;
import dev.fixpoint.sql.command.FunctionCommand;
import dev.fixpoint.sql.command.NamespaceCommand;
import dev.fixpoint.sql.command.SettingCommand;
import dev.fixpoint.sql.command.VariableCommand;
import dev.fixpoint.sql.parser.ParsedStatement;
import io.vavr.control.Option;

/** Hands each command to the executor of its family. One that fails changes nothing. */
public final class Commands {
  private final SessionCatalog catalog;

  private final Writes writes;
  private final Entries entries;
  private final TableDefinitions tables;
  private final FunctionDefinitions functions;
  private final SessionVariables variables;
  private final Analyzer analyzer;

  public Commands(SessionCatalog catalog, boolean computesRows) {
    this.analyzer = new Analyzer(catalog.settings());
    this.functions = new FunctionDefinitions(catalog, analyzer);
    this.variables = new SessionVariables(analyzer, computesRows);
    this.catalog = catalog;
    this.writes = new Writes(catalog, computesRows);
    this.entries = new Entries(catalog);
    this.tables = new TableDefinitions(catalog, analyzer);
  }

  public Writes writes() {
    return writes;
  }

  public SessionVariables variables() {
    return variables;
  }

  /** The statement, with the names that its IDENTIFIER clauses compute. */
  public ParsedStatement complete(ParsedStatement written, QueryContext context) {
    ParsedStatement statement = written;
    while (statement instanceof ParsedStatement.Incomplete incomplete) {
      context.deadline().check();
      statement =
          incomplete
              .parser()
              .apply(
                  incomplete.arguments().map(argument -> analyzer.computeName(argument, context)));
    }
    return statement;
  }

  /** Returns the plan of the command's answer, if it has one. */
  public Option<LogicalPlan> execute(ParsedStatement statement, QueryContext context) {
    if (statement instanceof SettingCommand.Assign assign) {
      variables.requireNone(assign.key());
    }
    if (statement instanceof SettingCommand command) {
      return catalog.configuration().execute(command);
    }
    if (statement instanceof CreateTable create) {
      createTable(create, context);

    } else if (statement instanceof FunctionCommand command) {
      functions.execute(command, context);
    } else if (statement instanceof VariableCommand command) {
      variables.execute(command, context);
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
