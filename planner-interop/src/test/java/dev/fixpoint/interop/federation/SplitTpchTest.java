package dev.fixpoint.interop.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fixpoint.expr.Column;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.TpchData;
import dev.fixpoint.interop.jdbc.JdbcCatalog;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** TPC-H's tables, split between PostgreSQL and DuckDB, give the rows that DuckDB alone gives. */
@Tag("engines")
final class SplitTpchTest {
  private static Connection postgres;
  private static Connection duckDb;
  private static Path queries;

  @BeforeAll
  static void load() throws Exception {
    String shared = System.getProperty("fixpoint.shared");
    assumeTrue(shared != null, "the queries are in the folder that -Dfixpoint.shared names");
    queries = Path.of(shared, "workloads", "tpch", "queries");
    postgres = TpchData.open(TestDatabase.POSTGRES);
    duckDb = TpchData.open(TestDatabase.DUCKDB);
  }

  @AfterAll
  static void close() throws SQLException {
    if (duckDb != null) {
      postgres.close();
      duckDb.close();
    }
  }

  private static Session split(String inPostgres) {
    Session session =
        FederationTest.plannerOver(
                JdbcCatalog.of(postgres).named("pg"), JdbcCatalog.of(duckDb).named("duck"))
            .build()
            .newSession();
    for (String table :
        "region nation customer supplier part partsupp orders lineitem".split(" ")) {
      session.execute(
          "CREATE VIEW "
              + table
              + " AS TABLE "
              + (List.of(inPostgres.split(" ")).contains(table) ? "pg.public." : "duck.main.")
              + table);
    }
    return session;
  }

  private static String query(int number) throws IOException {
    return Files.readString(queries.resolve("q" + number + ".sql"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "region nation customer supplier",
        "nation orders partsupp",
        "lineitem customer part region"
      })
  void allQueriesKeepTheirRows(String inPostgres) throws IOException {
    Session session = split(inPostgres);
    JdbcCatalog whole = JdbcCatalog.of(duckDb);
    Planner plain = Planner.builder().catalog(whole).build();
    for (int number = 1; number <= 22; number++) {
      LogicalPlan reference = plain.analyze(query(number)).plan();
      var federated = session.execute(query(number)).head();
      assertThat(federated.optimized().collect(Relation.class)).isEmpty();
      assertThat(federated.rows())
          .as("query %d:%n%s", number, federated.optimized())
          .containsExactlyElementsOf(
              whole.query(
                  SqlDialect.duckdb().write(reference),
                  reference.output().map(Column::type),
                  Deadline.NONE));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "region nation supplier",
        "region nation customer",
        "orders lineitem",
        "customer orders"
      })
  void eachSourceGetsOneQueryForQuery5(String inPostgres) throws IOException {
    LogicalPlan plan = split(inPostgres).execute(query(5)).head().optimized();

    assertThat(FederationTest.queriesOf(plan).map(query -> query.source().name()))
        .as(plan.explain())
        .containsExactlyInAnyOrder("pg", "duck");
  }
}
