package dev.fixpoint.cli.script;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;
import dev.fixpoint.sql.Statement;
import io.vavr.control.Option;
import java.io.UncheckedIOException;
import java.util.function.Supplier;

/** Runs scripts in one session. Whatever goes wrong in a statement is reported as its fault. */
public final class ScriptRunner {
  private final Session session;
  private final Supplier<QueryContext> contexts;
  private final boolean traces;

  /** Each statement gets a context of its own, so that its deadline starts when it does. */
  public ScriptRunner(Session session, Supplier<QueryContext> contexts, boolean traces) {
    this.session = session;
    this.contexts = contexts;
    this.traces = traces;
  }

  public Session session() {
    return session;
  }

  /** Returns whether every statement succeeded. */
  public boolean run(Iterable<Source> scripts, Printer printer, boolean keepGoing) {
    boolean succeeded = true;
    for (Source script : scripts) {
      for (Statement statement : session.split(script)) {
        succeeded &= run(statement, printer);
        if (!succeeded && !keepGoing) {
          return false;
        }
      }
    }
    return succeeded;
  }

  private boolean run(Statement statement, Printer printer) {
    try {
      execute(statement, printer);
      return true;
    } catch (UncheckedIOException outputFailure) {
      throw outputFailure;
    } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
      Span span = statement.span();
      printer.failed(span, asSqlException(failure).orAt(span).diagnostics());
      return false;
    }
  }

  private void execute(Statement statement, Printer printer) {
    Trace trace = new Trace();
    QueryContext context = traces ? contexts.get().withListener(trace) : contexts.get();
    Option<Query> query = session.execute(statement, context);
    if (query.isEmpty()) {
      printer.done(statement.span());
    } else if (query.get().analysis().diagnostics().isEmpty()) {
      printer.query(new Job(statement.span(), query.get(), session.planner(), context, trace));
    } else {
      throw new SqlException(query.get().analysis().diagnostics());
    }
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
