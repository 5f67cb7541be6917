package dev.fixpoint.sql;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.cost.Estimates;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query or write of a session, parsed and analyzed. It is optimized when that plan is first asked
 * for.
 */
public final class Query {
  /** What the statement asks to see. */
  public enum Kind {
    QUERY,
    EXPLAIN,
    EXPLAIN_EXTENDED,
    /** The optimized plan with its estimates, even if no table has statistics. */
    EXPLAIN_COST,
    /** The optimized plan with its estimates, and the rows that the interpreter counts. */
    EXPLAIN_ANALYZE,
    /** Nothing: it is a write, which only {@link Session#submit} returns. */
    WRITE
  }

  private final Kind kind;
  private final Planner planner;
  private final QueryContext context;
  private final LogicalPlan parsed;
  private final Analysis analysis;
  private final long parseNanos;
  private final long analyzeNanos;
  private @Nullable LogicalPlan optimized;
  private long optimizeNanos;

  Query(Kind kind, LogicalPlan parsed, long parseNanos, Planner planner, QueryContext context) {
    long start = System.nanoTime();
    this.analysis = planner.analyze(parsed, context);
    this.analyzeNanos = System.nanoTime() - start;
    this.kind = kind;
    this.parsed = parsed;
    this.parseNanos = parseNanos;
    this.planner = planner;
    this.context = context;
  }

  public Kind kind() {
    return kind;
  }

  /** The settings that it was analyzed under, whose zone its timestamps are shown in. */
  public Settings settings() {
    return context.settings().getOrElse(planner.settings());
  }

  public LogicalPlan parsed() {
    return parsed;
  }

  /** What is known about the query, its faults included. */
  public Analysis analysis() {
    return analysis;
  }

  /** If the query has faults, this throws a {@link SqlException} with them all. */
  public LogicalPlan analyzed() {
    return analysis.plan();
  }

  /** It throws as {@link #analyzed} does. */
  public LogicalPlan optimized() {
    if (optimized == null) {
      long start = System.nanoTime();
      optimized = planner.optimize(analyzed(), context);
      optimizeNanos = System.nanoTime() - start;
    }
    return optimized;
  }

  /**
   * The estimated rows of the optimized plan's nodes, if a table has statistics or the statement
   * asks for them. For EXPLAIN ANALYZE this runs the plan, and adds the true counts.
   */
  public RowNotes rowNotes() {
    LogicalPlan plan = optimized();
    Estimates estimates = planner.estimates(plan);
    if (kind == Kind.EXPLAIN_ANALYZE) {
      return RowNotes.counted(
          estimates, plan, Interpreter.create().withDeadline(context.deadline()).countRows(plan));
    }
    return kind == Kind.EXPLAIN_COST || planner.estimates(analyzed()).hasStatistics()
        ? RowNotes.estimated(estimates)
        : RowNotes.NONE;
  }

  /** The rows of the optimized plan, from the reference interpreter. */
  public Array<List<@Nullable Object>> rows() {
    return planner.run(optimized(), context);
  }

  /** The time from text to parsed plan, lexing included. */
  public long parseNanos() {
    return parseNanos;
  }

  public long analyzeNanos() {
    return analyzeNanos;
  }

  /** Zero until the optimized plan has been asked for. */
  public long optimizeNanos() {
    return optimizeNanos;
  }
}
