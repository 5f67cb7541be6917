package dev.fixpoint.cli.script;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.CatalogChange;
import dev.fixpoint.cli.io.ScriptFile;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;
import dev.fixpoint.sql.Statement;
import io.vavr.control.Option;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Runs scripts in one session. Whatever goes wrong in a statement is reported as its fault. */
public final class ScriptRunner {
  private final Session session;
  private final Supplier<QueryContext> contexts;
  private final boolean traces;
  private final List<CatalogChange> changes = new ArrayList<>();

  /** Each statement gets a context of its own, so that its deadline starts when it does. */
  public ScriptRunner(Session session, Supplier<QueryContext> contexts, boolean traces) {
    this.session = session;
    this.contexts = contexts;
    this.traces = traces;
    session.onCatalogChange(changes::add);
  }

  public Session session() {
    return session;
  }

  /** Returns whether every statement succeeded. */
  public boolean run(Iterable<ScriptFile> scripts, Printer printer, boolean keepGoing) {
    boolean succeeded = true;
    for (ScriptFile script : scripts) {
      for (Statement statement : session.split(script.source())) {
        succeeded &= run(script.path(), statement, printer);
        if (!succeeded && !keepGoing) {
          return false;
        }
      }
    }
    return succeeded;
  }

  private boolean run(String file, Statement statement, Printer printer) {
    try {
      execute(file, statement, printer);
      return true;
    } catch (UncheckedIOException outputFailure) {
      throw outputFailure;
    } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
      SqlException error = asSqlException(failure).orAt(statement.span());
      boolean isMalformed = error.errorClass().equals("PARSE_SYNTAX_ERROR");
      printer.failed(describe(file, statement, isMalformed), error.diagnostics());
      return false;
    }
  }

  private void execute(String file, Statement statement, Printer printer) {
    changes.clear();
    Trace trace = new Trace();
    QueryContext context = traces ? contexts.get().withListener(trace) : contexts.get();
    Option<Query> query =
        printer.showsWrites()
            ? session.submit(statement, context)
            : session.execute(statement, context);
    if (query.isEmpty()) {
      changes.forEach(change -> printer.changed(describe(file, statement, false), change));
      printer.done(describe(file, statement, false));
    } else if (query.get().analysis().diagnostics().isEmpty()) {
      printer.query(
          new Job(
              describe(file, statement, false), query.get(), session.planner(), context, trace));
    } else {
      throw new SqlException(query.get().analysis().diagnostics());
    }
  }

  private static ScriptStatement describe(String file, Statement statement, boolean isMalformed) {
    return new ScriptStatement(
        file, statement.span().asWritten(), isMalformed ? Option.none() : statement.kind());
  }

  private static SqlException asSqlException(Throwable failure) {
    if (failure instanceof SqlException fault) {
      return fault;
    }
    if (failure instanceof OutOfMemoryError) {
      return SqlException.limitExceeded("out of memory; JAVA_OPTS=-Xmx... gives the JVM more");
    }
    StackTraceElement[] frames = failure.getStackTrace();
    return SqlException.internal(failure + (frames.length == 0 ? "" : " at " + frames[0]));
  }
}
