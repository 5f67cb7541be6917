package dev.fixpoint.interop.sql;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The text of the SQL: text.txt has each query, then what each dialect makes of it. */
final class SqlTextTest {
  private static final String CASE = "== ";
  private static final String ANALYZED = "analyzed: ";

  @Test
  void readsAsRecorded() throws IOException {
    Session session = Fixture.session();
    StringBuilder text = new StringBuilder();
    for (String line :
        Resources.text("text.txt").lines().filter(each -> each.startsWith(CASE)).toList()) {
      var query = session.execute(line.substring(CASE.length()).replace(ANALYZED, "")).head();
      LogicalPlan plan = line.contains(ANALYZED) ? query.analyzed() : query.optimized();
      text.append(text.isEmpty() ? "" : "\n").append(line).append('\n');
      Array.of(SqlDialect.spark(), SqlDialect.duckdb(), SqlDialect.postgres())
          .groupBy(dialect -> written(plan, dialect))
          .forEach(
              (sql, dialects) ->
                  text.append(dialects.mkString("-- ", ", ", "\n")).append(sql).append('\n'));
    }
    Resources.assertRecorded("text.txt", text.toString());
  }

  private static String written(LogicalPlan plan, SqlDialect dialect) {
    try {
      return dialect.write(plan);
    } catch (SqlException e) {
      return e.errorClass() + ": " + e.diagnostic().message();
    }
  }
}
