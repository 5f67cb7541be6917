package dev.fixpoint.sql;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogChange;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.sql.parser.Script;
import dev.fixpoint.sql.parser.SqlParser;
import dev.fixpoint.sql.parser.StatementText;
import dev.fixpoint.sql.script.Notebook;
import dev.fixpoint.sql.script.VariableSubstitution;
import dev.fixpoint.sql.session.Commands;
import dev.fixpoint.sql.session.SessionCatalog;
import dev.fixpoint.sql.session.Writes;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs scripts: DDL and writes change tables and views that only this session sees, and queries are
 * planned against those and the planner's catalogs. A session belongs to one thread at a time.
 */
public final class Session {
  private final Planner planner;
  private final SqlParser parser;
  private final SessionCatalog catalog;
  private final Commands commands;
  private boolean optimizesWrites = true;
  private boolean allowsExternalFunctions;

  Session(Planner planner, SqlParser parser, SessionCatalog catalog, Commands commands) {
    this.planner = planner;
    this.parser = parser;
    this.catalog = catalog;
    this.commands = commands;
    this.allowsExternalFunctions = !commands.computesRows();
  }

  /** Whether a text ends in a semicolon outside any quotes or comment, as a shell must know. */
  public static boolean isComplete(String text) {
    return Script.endsInSemicolon(text);
  }

  /**
   * The statements of a script, or of a notebook's SQL cells, that are not empty, found one by one.
   * Errors show on execution, which is also when variables are substituted.
   */
  public Iterable<Statement> split(Source source) {
    return () ->
        io.vavr.collection.Iterator.ofAll(Notebook.cellsOf(source))
            .map(parser::script)
            .flatMap(script -> io.vavr.collection.Iterator.iterate(() -> nextStatement(script)));
  }

  private Option<Statement> nextStatement(Script script) {
    long start = System.nanoTime();
    Option<StatementText> text = script.next();
    long lexNanos = System.nanoTime() - start;
    return text.map(found -> new Statement(found, parser, lexNanos));
  }

  /**
   * Executes the statements of a script, and returns its queries. It throws a {@link SqlException}
   * at the first statement that fails, a query with faults included.
   */
  public Array<Query> execute(String script) {
    List<Query> queries = new ArrayList<>();
    for (Statement statement : split(new Source("script", script))) {
      for (Query query : execute(statement, QueryContext.DEFAULT)) {
        if (!query.analysis().isValid()) {
          throw new SqlException(query.analysis().diagnostics());
        }
        queries.add(query);
      }
    }
    return Array.ofAll(queries);
  }

  /**
   * Carries out a command or a write, or parses and analyzes a query; the answer of a command such
   * as SHOW is a query too. The session's current catalog and schema take the place of the
   * context's. It throws a {@link SqlException} for a statement that cannot be parsed and for a
   * command or write that fails; a query's other faults are in its analysis.
   */
  public Option<Query> execute(Statement statement, QueryContext context) {
    return execute(statement, context, false);
  }

  /**
   * Like {@link #execute(Statement, QueryContext)}, but a write is returned too, once it has been
   * carried out. Its analysis and plans are of the tables as they were before.
   */
  public Option<Query> submit(Statement statement, QueryContext context) {
    return execute(statement, context, true);
  }

  /**
   * Makes a function known by its name alone, as {@code CREATE FUNCTION name AS 'a.Class'} does.
   * The name may have a schema before it.
   */
  public void declareFunction(String name) {
    commands.declareFunction(new Name(Array.of(name.split("\\.", -1)), Span.NONE));
  }

  /**
   * Refuses the statements that call a function whose result is of unknown type, as a session with
   * rows always does. Their plans serve checks and lineage, and must not reach an engine.
   */
  public void refuseExternalFunctions() {
    allowsExternalFunctions = false;
  }

  /**
   * From now on, a table that no catalog has is taken to have the columns that statements use, all
   * of unknown type; see {@code Table.isAssumed}. Only a session without rows can do that.
   */
  public void assumeTables() {
    if (commands.computesRows()) {
      throw new IllegalStateException("a session with rows cannot assume tables");
    }
    catalog.assumeTables();
  }

  /**
   * Has a session without rows run the writes that it can, so that ANALYZE TABLE finds rows. A
   * write that it cannot run still passes, and leaves a table that gets no statistics.
   */
  public void keepRowsForStatistics() {
    commands.writes().tryRows();
  }

  /**
   * Tells a listener what each later command does to a table. Writes are plans, and not among them.
   */
  public void onCatalogChange(Consumer<CatalogChange> listener) {
    catalog.listen(listener);
  }

  /** Whether a write is optimized before the interpreter runs it. On by default. */
  public void optimizeWrites(boolean enabled) {
    optimizesWrites = enabled;
  }

  private Option<Query> execute(Statement statement, QueryContext context, boolean returnsWrites) {
    try {
      return withVariablesReplaced(statement)
          .flatMap(
              complete ->
                  parseAndExecute(
                      complete,
                      commands.variables().addTo(catalog.withDefaults(context)),
                      returnsWrites));
    } catch (SqlException e) {
      throw e.orAt(statement.span());
    }
  }

  /** None if the statement was only variables, and their values are blank. */
  private Option<Statement> withVariablesReplaced(Statement statement) {
    Option<Source> replaced =
        VariableSubstitution.apply(statement.text(), settings(), parser.limits());
    if (replaced.isEmpty()) {
      return Option.some(statement);
    }
    Script script = parser.script(replaced.get());
    Option<Statement> first = nextStatement(script);
    Option<StatementText> second = script.next();
    if (second.isDefined()) {
      throw new SqlException(
          "PARSE_SYNTAX_ERROR",
          "the value of a variable has ended the statement, and another one starts here",
          second.get().span());
    }
    return first;
  }

  private Option<Query> parseAndExecute(
      Statement statement, QueryContext context, boolean returnsWrites) {
    long start = System.nanoTime();
    ParsedStatement parsed =
        parser.under(context.settings().get()).statement(statement.text(), context.deadline());
    parsed = commands.complete(parsed, context);
    long parseNanos = statement.lexNanos() + System.nanoTime() - start;
    if (parsed instanceof ParsedStatement.Select select) {
      return Option.some(planned(Query.Kind.QUERY, select.plan(), parseNanos, context));
    }
    if (parsed instanceof ParsedStatement.Explain explain) {
      Query.Kind kind =
          switch (explain.detail()) {
            case NONE -> Query.Kind.EXPLAIN;
            case EXTENDED -> Query.Kind.EXPLAIN_EXTENDED;
            case COST -> Query.Kind.EXPLAIN_COST;
            case ANALYZE -> Query.Kind.EXPLAIN_ANALYZE;
          };
      return Option.some(planned(kind, explain.plan(), parseNanos, context));
    }
    ParsedStatement write = commands.asWrite(parsed, context);
    if (write.asPlan().isDefined()) {
      return write(commands.writes().prepare(write), parseNanos, context, returnsWrites);
    }
    return commands
        .execute(parsed, context.withListener(RuleListener.NONE))
        .map(answer -> new Query(Query.Kind.QUERY, answer, parseNanos, planner, context));
  }

  private Option<Query> write(
      Writes.Pending pending, long parseNanos, QueryContext context, boolean isReturned) {
    Writes writes = commands.writes();
    if (pending.isNewView() && !isReturned) {
      writes.store(writes.outlineOf(pending.plan(), context), context);
      return Option.none();
    }
    Query write = planned(Query.Kind.WRITE, pending.plan(), parseNanos, context);
    LogicalPlan analyzed = write.analyzed();
    if (pending.hasEffect()) {
      writes.store(
          optimizesWrites && writes.runs(analyzed) ? write.optimized() : analyzed, context);
    }
    return Option.when(isReturned, write);
  }

  private Query planned(Query.Kind kind, LogicalPlan plan, long parseNanos, QueryContext context) {
    Query query = new Query(kind, plan, parseNanos, planner, context);
    if (!allowsExternalFunctions && query.analysis().isValid()) {
      for (StoredFunction function :
          query.analysis().functions().filter(StoredFunction::isExternal)) {
        throw SqlException.unsupported(
            "running a call of `" + function.name() + "`, of which only the name is known,");
      }
    }
    return query;
  }

  /** Does what {@code SET key = value} does, and throws as that would. */
  public void set(String key, String value) {
    catalog.configuration().set(key, value);
  }

  /** The planner's settings, with all that has been set since. */
  public Settings settings() {
    return catalog.configuration().settings();
  }

  /**
   * A planner like the one that started this session, which also sees what the session makes. It
   * completes names from each call's context, whatever USE has said.
   */
  public Planner planner() {
    return planner;
  }

  /** The session's own catalog, with all that it has made and that is not temporary. */
  public Catalog catalog() {
    return catalog.stored();
  }

  /** The tables and views that a name without a qualifier can mean, whoever may read them. */
  public Array<CatalogEntry> visibleEntries() {
    return catalog.visibleEntries();
  }
}
