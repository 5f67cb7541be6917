package dev.fixpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.vavr.collection.Array;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphOfCommandsTest {
  private static final String SET_UP =
      "CREATE TABLE a (x INT); CREATE TABLE b (x INT); CREATE TABLE result (x INT);"
          + " CREATE TABLE stage (x INT, y INT) USING delta; INSERT INTO stage SELECT x, 0 FROM a;";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      INSERT INTO stage SELECT x, 0 FROM b                                          | x FROM stage | a.x b.x
      TRUNCATE TABLE stage; INSERT INTO stage SELECT x, 0 FROM b                    | x FROM stage | b.x
      DELETE FROM stage; INSERT INTO stage SELECT x, 0 FROM b                       | x FROM stage | b.x
      DROP TABLE stage; CREATE TABLE stage (x INT); INSERT INTO stage TABLE b       | x FROM stage | b.x
      REPLACE TABLE stage (x INT) USING delta; INSERT INTO stage TABLE b            | x FROM stage | b.x
      ALTER TABLE stage RENAME TO done                                              | x FROM done  | a.x
      ALTER TABLE b RENAME TO c                                                     | x FROM c     | b.x
      ALTER TABLE stage RENAME TO done; ALTER TABLE b RENAME TO stage               | x FROM stage | b.x
      ALTER TABLE stage RENAME COLUMN x TO z                                        | z FROM stage | a.x
      ALTER TABLE stage DROP COLUMN x; ALTER TABLE stage ADD COLUMN x INT           | x FROM stage | stage.x
      CREATE TABLE copy DEEP CLONE stage                                            | x FROM copy  | a.x
      LOAD DATA INPATH '/in' INTO TABLE stage                                       | x FROM stage | a.x stage.x
      LOAD DATA INPATH '/in' OVERWRITE INTO TABLE stage                             | x FROM stage | stage.x
      CREATE TABLE copy AS SELECT * FROM undeclared                                 | z FROM copy  | undeclared.z
      """)
  void firstSourcesFollowTheCommands(String commands, String select, String expected) {
    String script = SET_UP + commands + "; INSERT INTO result SELECT " + select;
    Cli call = Cli.run("lineage", "--graph", "--assume-tables", "--format=json", "-e", script);
    assertThat(call.err()).isEmpty();
    JsonValue result =
        Array.ofAll(call.lastAnswer().get("datasets").items())
            .find(dataset -> dataset.get("name").text().endsWith(".result"))
            .get();
    assertThat(
            result
                .get("columns")
                .each("firstSources")
                .toString()
                .replace("spark_catalog.default.", ""))
        .isEqualTo("[[" + expected.replace(" ", ", ") + "]]");
  }

  @Test
  void explainPlansByTheStatisticsOfAnAnalyzedTable() {
    String script =
        "CREATE TABLE t AS SELECT * FROM range(7); ANALYZE TABLE t COMPUTE STATISTICS; TABLE t";
    assertThat(
            Cli.run("explain", "--format=json", "-e", script)
                .lastAnswer()
                .get("optimized")
                .get("estimatedRows")
                .number())
        .isEqualTo(7);
  }
}
