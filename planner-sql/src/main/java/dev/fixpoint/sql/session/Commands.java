package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.command.AlterTable;
import dev.fixpoint.sql.command.AlterView;
import dev.fixpoint.sql.command.AnalyzeTable;
import dev.fixpoint.sql.command.CreateTable;
import dev.fixpoint.sql.command.DropEntry;
import dev.fixpoint.sql.command.FunctionCommand;
import dev.fixpoint.sql.command.Inquiry;
import dev.fixpoint.sql.command.NamespaceCommand;
import dev.fixpoint.sql.command.PassiveCommand;
import dev.fixpoint.sql.command.RedefineView;
import dev.fixpoint.sql.command.RenameEntry;
import dev.fixpoint.sql.command.SetComment;
import dev.fixpoint.sql.command.SettingCommand;
import dev.fixpoint.sql.command.TruncateTable;
import dev.fixpoint.sql.command.VariableCommand;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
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
  private final PassiveCommands passive;
  private final Alterations alterations;
  private final Listings listings;
  private final Descriptions descriptions;
  private final boolean computesRows;

  public Commands(SessionCatalog catalog, boolean computesRows) {
    this.analyzer = new Analyzer(catalog.settings());
    this.functions = new FunctionDefinitions(catalog, analyzer);
    this.variables = new SessionVariables(analyzer, computesRows);
    this.catalog = catalog;
    this.computesRows = computesRows;
    this.writes = new Writes(catalog, computesRows);
    this.entries = new Entries(catalog);
    this.tables = new TableDefinitions(catalog, analyzer);
    this.passive = new PassiveCommands(catalog, analyzer);
    this.alterations = new Alterations(catalog, analyzer, passive, computesRows);
    this.listings = new Listings(catalog);
    this.descriptions = new Descriptions(catalog, analyzer, computesRows);
  }

  public Writes writes() {
    return writes;
  }

  public boolean computesRows() {
    return computesRows;
  }

  public void declareFunction(Name name) {
    functions.declare(name);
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

  /** The statement as a write, if it is one that only the session's catalog can make one of. */
  public ParsedStatement asWrite(ParsedStatement statement, QueryContext context) {
    return statement instanceof RedefineView redefine
        ? alterations.asCreation(redefine, context)
        : statement;
  }

  /** Returns the plan of the command's answer, if it has one. */
  public Option<LogicalPlan> execute(ParsedStatement statement, QueryContext context) {
    if (statement instanceof SettingCommand.Assign assign) {
      variables.requireNone(assign.key());
    }
    if (statement instanceof SettingCommand command) {
      return catalog.configuration().execute(command);
    }
    if (statement instanceof Inquiry inquiry) {
      return Option.some(answer(inquiry, context).plan());
    }
    if (statement instanceof CreateTable create) {
      createTable(create, context);

    } else if (statement instanceof FunctionCommand command) {
      functions.execute(command, context);
    } else if (statement instanceof VariableCommand command) {
      variables.execute(command, context);
    } else if (statement instanceof DropEntry drop) {
      entries.drop(drop, context);
    } else if (statement instanceof NamespaceCommand command) {
      catalog.databases().execute(command, catalog.isCaseSensitive(), catalog::drop);
    } else if (statement instanceof AlterTable alter) {
      alterations.alter(alter, context);
    } else if (statement instanceof AlterView alter) {
      alterations.alter(alter, context);
    } else if (statement instanceof RenameEntry rename) {
      alterations.rename(rename, context);
    } else if (statement instanceof TruncateTable truncate) {
      alterations.truncate(truncate, context);
    } else if (statement instanceof SetComment comment) {
      alterations.comment(comment, context);
    } else if (statement instanceof AnalyzeTable analyze) {
      passive.execute(analyze, context, computesRows);
    } else {
      passive.execute((PassiveCommand) statement, context);
    }
    return Option.none();
  }

  private Answers answer(Inquiry inquiry, QueryContext context) {
    if (inquiry instanceof Inquiry.Listing listing) {
      return listings.list(listing, context);
    } else if (inquiry instanceof Inquiry.OfNamespace namespace) {
      return listings.describe(namespace);
    } else if (inquiry instanceof Inquiry.OfFunction function) {
      return listings.describe(function);
    } else if (inquiry instanceof Inquiry.OfQuery query) {
      return descriptions.describe(query, context);
    } else if (inquiry instanceof Inquiry.OfTable table) {
      return descriptions.describe(table, context);
    } else if (inquiry instanceof Inquiry.OfColumn column) {
      return descriptions.describe(column, context);
    } else if (inquiry instanceof Inquiry.Properties properties) {
      return descriptions.properties(properties, context);
    } else if (inquiry instanceof Inquiry.Partitions partitions) {
      return descriptions.partitions(partitions, context);
    }
    return listings.current();
  }

  private void createTable(CreateTable create, QueryContext context) {
    TableName name = catalog.placeOf(create.name(), create.visibility());
    if (entries.mayCreate(name, create.name(), create.ifExists(), false)) {
      StoredTable table = tables.define(name, create, context);
      catalog.drop(name);
      catalog.put(table);
    }
  }
}
