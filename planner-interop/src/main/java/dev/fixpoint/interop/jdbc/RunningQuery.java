package dev.fixpoint.interop.jdbc;

import dev.fixpoint.limit.Deadline;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs one query. A driver that waits for its server minds no interrupt, so a second thread cancels
 * it.
 */
final class RunningQuery {
  private static final int POLL_MILLIS = 50;

  private final Thread caller = Thread.currentThread();
  private final CountDownLatch finished = new CountDownLatch(1);
  private final Statement statement;
  private final Deadline deadline;

  private RunningQuery(Statement statement, Deadline deadline) {
    this.statement = statement;
    this.deadline = deadline;
  }

  static List<List<@Nullable Object>> rowsOf(
      Connection connection, String sql, Array<DataType> types, Deadline deadline)
      throws SQLException {
    deadline.check();
    try (Statement statement = connection.createStatement()) {
      return new RunningQuery(statement, deadline).read(sql, types);
    }
  }

  private List<List<@Nullable Object>> read(String sql, Array<DataType> types) throws SQLException {
    Thread watcher = new Thread(this::cancelWhenDue, "fixpoint-jdbc-deadline");
    watcher.setDaemon(true);
    watcher.start();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        deadline.check();
        List<@Nullable Object> row = new ArrayList<>(types.size());
        for (int i = 0; i < types.size(); i++) {
          row.add(DriverValues.read(result, i + 1, types.get(i)));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException failure) {
      deadline.check();
      throw failure;
    } finally {
      synchronized (this) {
        finished.countDown();
      }
    }
  }

  private void cancelWhenDue() {
    try {
      while (!finished.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        cancelIfDue();
      }
    } catch (InterruptedException | SQLException cannotCancel) {
      // The caller still checks the deadline when the first row comes.
    }
  }

  /** The lock keeps a late cancellation from hitting the connection's next query. */
  private synchronized void cancelIfDue() throws SQLException {
    if (finished.getCount() > 0 && (caller.isInterrupted() || deadline.hasPassed())) {
      statement.cancel();
    }
  }
}
