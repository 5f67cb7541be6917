package dev.fixpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.vavr.collection.Array;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssumedTablesTest {
  private static Cli lineage(String script) {
    return Cli.run(
        "lineage",
        "--assume-tables",
        "--format=json",
        "-e",
        "CREATE TABLE k (a INT, b STRING, c INT);" + script);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      SELECT a, b + 1 AS c FROM u WHERE d > 1                                        | a[u.a] c[u.b]
      SELECT x, y, p.z FROM u JOIN v USING (id) WHERE v.y > 0                        | x[u.x] y[v.y] z[u.p]
      SELECT b, x FROM k, u                                                          | b[k.b] x[u.x]
      WITH w AS (SELECT * FROM u) SELECT x FROM (SELECT * FROM w)                    | x[u.x]
      CREATE VIEW v AS SELECT * FROM u; SELECT x FROM v                              | x[u.x]
      SELECT x FROM (SELECT * FROM u UNION ALL SELECT * FROM v)                      | x[u.x, v.x]
      SELECT a FROM k UNION SELECT * FROM u                                          | a[k.a, u.a]
      SELECT (SELECT max(a) FROM u WHERE u.q = k.b) AS m FROM k                      | m[u.a]
      SELECT i FROM u LATERAL VIEW explode(items) e AS i                             | i[u.items]
      INSERT INTO k SELECT 1, * FROM u                                               | a[] b[u.b] c[u.c]
      INSERT INTO t PARTITION (day = 'mon', h) SELECT x, hour FROM u                 | day[] h[u.hour] x[u.x]
      SELECT * EXCEPT (x) FROM u                                                     | *[u.*]
      MERGE INTO k USING u ON k.a = u.a WHEN MATCHED THEN UPDATE SET *               | a[u.a] b[u.b] c[u.c]
      UPDATE t SET x = y WHERE z                                                     | x[t.y]
      OPTIMIZE u ZORDER BY (q); ALTER TABLE u RENAME COLUMN p TO r; SELECT * FROM u  | q[u.q] r[u.r] *[u.*]
      USE db; SELECT x FROM lake.raw.u                                               | x[lake.raw.u.x]
      """)
  void tablesHaveTheColumnsThatAreUsed(String script, String sources) {
    Cli call = lineage(script);
    assertThat(call.status()).as(call.out()).isZero();
    JsonValue columns = call.lastAnswer().get("columns");
    assertThat(
            Array.ofAll(columns.each("name"))
                .zipWith(columns.each("sources"), (name, from) -> name + "" + from)
                .mkString(" ")
                .replace("spark_catalog.default.", ""))
        .isEqualTo(sources);
  }

  @Test
  void theOutputMarksWhatIsAssumed() {
    assertThat(lineage("INSERT INTO t SELECT b FROM k, u").out())
        .contains("\"assumed\":[\"spark_catalog.default.t\",\"spark_catalog.default.u\"]");
    assertThat(lineage("TABLE k").out()).doesNotContain("assumed");
  }

  @Test
  void whatIsDeclaredIsStillChecked() {
    assertThat(lineage("SELECT k.nope FROM k, u").out()).contains("UNRESOLVED_COLUMN");
    assertThat(lineage("SELECT y FROM (SELECT x FROM u)").out()).contains("UNRESOLVED_COLUMN");
    assertThat(lineage("SELECT x FROM (SELECT * EXCEPT (x) FROM u)").status()).isOne();
  }

  @Test
  void noPlanOverUnknownTypesReachesAnEngine() {
    assertThat(Cli.run("run", "--assume-tables", "-e", "TABLE u").status()).isEqualTo(2);
    assertThat(Cli.run("sql", "--dialect=spark", "--function=f", "-e", "SELECT f(1)").err())
        .contains("UNSUPPORTED_FEATURE");
  }
}
