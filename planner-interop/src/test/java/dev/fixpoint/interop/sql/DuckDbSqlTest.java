package dev.fixpoint.interop.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.interop.sql.dialect.DuckDb;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class DuckDbSqlTest extends EngineContract {
  @Override
  Engine open() throws SQLException {
    return JdbcEngine.duckDb();
  }

  @Test
  void aTestOfNegativeZeroIsNotCopiedToAnEqualKey() {
    assertSameRows(
        "SELECT count(*) AS n FROM v p JOIN v q ON p.x = q.x WHERE CAST(p.x AS STRING) = '-0.0'");
  }

  @Override
  Dialect spelled() {
    return DuckDb.DIALECT;
  }

  @Override
  int randomPlans() {
    return 200;
  }

  @Override
  String keywords() {
    return "SELECT keyword_name FROM duckdb_keywords()";
  }

  @Test
  void theReleaseIsTheOneThatTheBuildAskedFor() {
    assertThat(engine.run("SELECT version()", Array.of(DataTypes.STRING)).rows().get(0).get(0))
        .startsWith(System.getProperty("fixpoint.duckdb", "v2.0"));
  }

  @Test
  void aCharIsPaddedThoughDuckDbStoresItBare() {
    ((JdbcEngine) engine)
        .execute("CREATE TABLE coded (code CHAR(4)); INSERT INTO coded VALUES ('AB'), ('ABCD')");
    session.execute("CREATE TABLE coded (code CHAR(4)); INSERT INTO coded VALUES ('AB'), ('ABCD')");
    assertSameRows("SELECT code || '|' AS c FROM coded WHERE code = 'AB' AND code NOT LIKE 'AB'");
    session.execute("DROP TABLE coded");
  }

  /** A letter that DuckDB would map otherwise than Java has to make the query fail. */
  @Test
  void noLetterSilentlyChangesCaseInAnotherWay() {
    String letters =
        IntStream.range(0xA0, 0x10000)
            .filter(
                point ->
                    Character.isLowerCase(point)
                        || Character.isUpperCase(point)
                        || Character.isTitleCase(point))
            .mapToObj(Character::toString)
            .collect(Collectors.joining(" "));
    for (String function : List.of("upper", "lower", "initcap")) {
      assertSameCaseOrFailure(function, Array.of(letters.split(" ")));
    }
  }

  private void assertSameCaseOrFailure(String function, Array<String> letters) {
    LogicalPlan plan =
        session
            .planner()
            .analyze(
                "SELECT "
                    + function
                    + "(s) AS r FROM VALUES ('"
                    + letters.mkString(" ")
                    + "') AS t(s)")
            .plan();
    try {
      assertThat(engine.run(plan).rows().get(0).get(0).split(" "))
          .as(function)
          .containsExactly(session.planner().run(plan).head().get(0).toString().split(" "));
    } catch (Engine.Failure failure) {
      assertThat(failure).hasMessageContaining("UNSUPPORTED_FEATURE");
      if (letters.size() > 16) {
        letters
            .grouped(letters.size() / 4)
            .forEach(part -> assertSameCaseOrFailure(function, part));
      }
    }
  }
}
