package dev.fixpoint.benchmarks.scale;

import com.sun.management.ThreadMXBean;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;
import dev.fixpoint.sql.Statement;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.control.Option;
import java.lang.management.ManagementFactory;

/**
 * What a script takes from text to printed plans and lineage. The time is the thread's own, which a
 * busy machine hardly changes; it leaves out the collector and the compiler.
 */
record Cost(double planMillis, double printMillis, double megabytes) {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Runs on a large stack from the start, so that the planner hands no work to another thread. */
  static Cost of(ScalingScript shape, int size, Deadline deadline) {
    Source script = new Source(shape.name(), shape.script(size));
    QueryContext context = QueryContext.DEFAULT.withDeadline(deadline);
    return DeepStack.call(
        () -> {
          long bytes = THREADS.getCurrentThreadAllocatedBytes();
          long start = THREADS.getCurrentThreadCpuTime();
          Query query = lastQuery(script, context);
          if (!shape.isFaulty()) {
            query.optimized();
          }
          long planned = THREADS.getCurrentThreadCpuTime();
          print(query, shape.isFaulty());
          return new Cost(
              (planned - start) / 1e6,
              (THREADS.getCurrentThreadCpuTime() - planned) / 1e6,
              (THREADS.getCurrentThreadAllocatedBytes() - bytes) / 1e6);
        });
  }

  double millis() {
    return planMillis + printMillis;
  }

  private static Query lastQuery(Source script, QueryContext context) {
    Session session = Planner.builder().build().newSession();
    Option<Query> last = Option.none();
    for (Statement statement : session.split(script)) {
      last = session.execute(statement, context);
    }
    return last.get();
  }

  private static void print(Query query, boolean isFaulty) {
    query.parsed().explain();
    if (!isFaulty) {
      query.analyzed().explain();
      query.optimized().explain();
      query.analysis().lineage();
    } else if (query.analysis().isValid()) {
      throw SqlException.internal("the faults were not found");
    } else {
      query.analysis().diagnostics().map(Diagnostic::toString);
    }
  }
}
