package dev.fixpoint.interop.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.expr.Literal;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.optimizer.PreparedPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** SQL with {@code ?} gives, through JDBC, the rows of the bound plan. */
final class ParametersTest {
  private static final String TABLE =
      "CREATE TABLE t (a INT, b VARCHAR(9)); INSERT INTO t VALUES (1, 'x?'), (2, 'y'), (3, 'y'), (7, NULL)";
  private static final Map<String, Literal> VALUES =
      Map.of("n", Literal.of(2), "m", Literal.of(1), "s", Literal.of("y"));
  private static final List<String> QUERIES =
      List.of(
          "SELECT a + :m FROM t WHERE b = :s OR b = 'x?' ORDER BY a LIMIT :n OFFSET :m",
          "SELECT x.a FROM t x JOIN t y ON x.a = y.a WHERE x.a > :n ORDER BY 1",
          "SELECT a % :n, count(*) FROM t GROUP BY a % :n HAVING count(*) >= :m ORDER BY 1",
          "WITH c AS (SELECT a FROM t WHERE a > :m) SELECT a FROM c WHERE a - :n IN (TABLE c) OR a = :n ORDER BY a",
          "SELECT DISTINCT coalesce(b, :s) FROM t ORDER BY 1",
          "SELECT sum(a) OVER (ORDER BY a * :n) FROM t ORDER BY a LIMIT :n + 1");

  private final Planner planner = Planner.builder().catalog(Catalogs.fromDdl(TABLE)).build();

  @Test
  void onDuckDb() throws SQLException {
    check(TestDatabase.DUCKDB, SqlDialect.duckdb());
  }

  @Test
  void onPostgres() throws SQLException {
    check(TestDatabase.POSTGRES, SqlDialect.postgres());
  }

  @Test
  void plainSqlHasNoParameters() {
    assertThatThrownBy(() -> SqlDialect.duckdb().write(planner.prepare(QUERIES.get(1)).plan()))
        .hasMessageContaining("the parameter :n");
  }

  private void check(TestDatabase database, SqlDialect dialect) throws SQLException {
    try (Connection connection = database.open()) {
      TestDatabase.execute(connection, TABLE);
      for (String query : QUERIES) {
        PreparedPlan prepared = planner.prepare(query);
        ParameterizedSql written = dialect.writeWithParameters(prepared.plan());
        LogicalPlan bound =
            prepared.bind(
                prepared
                    .parameters()
                    .map(each -> VALUES.get(each.name()))
                    .toJavaArray(Literal[]::new));
        assertThat(firstColumn(written, connection))
            .as(written.sql())
            .isEqualTo(planner.run(bound).map(row -> String.valueOf(row.get(0))).asJava());
      }
    }
  }

  private static List<String> firstColumn(ParameterizedSql written, Connection connection)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(written.sql())) {
      for (int i = 0; i < written.parameters().size(); i++) {
        statement.setObject(i + 1, VALUES.get(written.parameters().get(i).name()).value());
      }
      List<String> values = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          values.add(rows.getString(1));
        }
      }
      return values;
    }
  }
}
