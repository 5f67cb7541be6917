package dev.fixpoint.interop.substrait;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;
import io.substrait.proto.Plan;
import io.vavr.collection.Array;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The interpreter's rows must come back from what Isthmus makes of a plan. */
class RoundTripTest {
  private static final Session SESSION = Samples.session();
  private static final Planner PLANNER = SESSION.planner();
  private static Connection duckDb;

  @BeforeAll
  static void connect() throws SQLException {
    duckDb = TestDatabase.DUCKDB.open();
    TestDatabase.execute(duckDb, Samples.TABLES);
  }

  @AfterAll
  static void disconnect() throws SQLException {
    duckDb.close();
  }

  private static Answer throughIsthmus(LogicalPlan plan) throws IOException, SQLException {
    Plan written =
        SubstraitWriter.of(PLANNER).withTarget(SubstraitWriter.Target.ISTHMUS_0_89).write(plan);
    Declarations.check(written);
    return Answer.of(duckDb, Isthmus.calcitePlan(written));
  }

  @TestFactory
  Stream<DynamicTest> queries() {
    return Array.ofAll(SESSION.split(new Source("queries.sql", Samples.read("queries.sql"))))
        .map(
            statement ->
                DynamicTest.dynamicTest(statement.toString(), () -> check(statement.toString())))
        .toJavaStream();
  }

  private static void check(String sql) throws IOException, SQLException {
    Query query = SESSION.execute(sql).single();
    UnaryOperator<Answer> inOrder =
        sql.matches("SELECT id FROM t ORDER BY .*") ? UnaryOperator.identity() : Answer::sorted;
    Answer expected = inOrder.apply(Answer.of(PLANNER.run(query.analyzed())));

    assertThat(inOrder.apply(throughIsthmus(query.analyzed()))).as("analyzed").isEqualTo(expected);
    assertThat(inOrder.apply(throughIsthmus(query.optimized())))
        .as("optimized")
        .isEqualTo(expected);
  }
}
