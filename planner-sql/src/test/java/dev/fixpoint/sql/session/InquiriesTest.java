package dev.fixpoint.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InquiriesTest extends SessionFixture {
  @BeforeEach
  void createTables() {
    session.execute(
        """
        CREATE DATABASE d COMMENT 'dd' WITH DBPROPERTIES (a = 'b');
        CREATE TABLE t (a INT DEFAULT 1 COMMENT 'it\\'s', c CHAR(3), p STRING) USING parquet PARTITIONED BY (p)
          TBLPROPERTIES ('k' = 'v', 'password' = 'hunter2');
        CREATE VIEW v (k) AS SELECT a FROM t;
        CREATE TEMP VIEW tv AS SELECT 1 AS one;
        CREATE TEMP FUNCTION twice(x INT) RETURN 2 * x;
        SET spark.sql.catalog.lake = any.Catalog;
        SET spark.sql.catalog.lake.type = hadoop;
        CREATE NAMESPACE lake.a.b
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '"',
      textBlock =
          """
          SHOW TABLES                  => [default, t, false] [default, v, false] [, tv, true]
          SHOW TABLES IN d             => [, tv, true]
          SHOW TABLES LIKE 'T*v|v'     => [default, v, false] [, tv, true]
          SHOW VIEWS                   => [default, v, false] [, tv, true]
          SHOW DATABASES               => [d] [default]
          SHOW NAMESPACES IN lake      => [a] [default]
          SHOW NAMESPACES IN lake.a    => [a.b]
          SHOW CATALOGS                => [lake] [spark_catalog]
          USE lake.a.b; SHOW CURRENT NAMESPACE => [lake, a.b]
          SHOW COLUMNS IN t            => [a] [c] [p]
          SHOW TBLPROPERTIES t         => [k, v] [password, *********(redacted)]
          SHOW FUNCTIONS LIKE 'ab*'    => [abs]
          SHOW USER FUNCTIONS          => [twice]
          DESCRIBE v                   => [k, int, null]
          DESCRIBE t a                 => [col_name, a] [data_type, int] [comment, it's]
          DESCRIBE SELECT c FROM t     => [c, string, null]
          DESCRIBE DATABASE EXTENDED d => [Catalog Name, spark_catalog] [Namespace Name, d] [Comment, dd] [Properties, ((a,b))]
          COMMENT ON COLUMN t.c IS 'x'; DESCRIBE t c => [col_name, c] [data_type, char(3)] [comment, x]
          SET a.b = c d; SET a.b       => [a.b, c d]
          SET a.b = c; RESET; SET a.b  => [a.b, <undefined>]
          """)
  void answers(String script, String expected) {
    assertThat(rows(script)).isEqualTo(expected);
  }

  @Test
  void describeHasSparksSections() {
    assertThat(rows("DESCRIBE t"))
        .isEqualTo(
            "[a, int, it's] [c, char(3), null] [p, string, null] [# Partition Information, , ] [# col_name, data_type, comment]"
                + " [p, string, null] [, , ] [# Column Default Values, , ] [a, int, 1]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"t", "v", "lake.a.b.`odd one`"})
  void showCreateTableMakesItAgain(String name) {
    session.execute(
        """
        CREATE TABLE lake.a.b.`odd one` (id BIGINT NOT NULL GENERATED ALWAYS AS IDENTITY, `s t` STRUCT<`x y`: ARRAY<DATE>>,
          n BIGINT GENERATED ALWAYS AS (size(`s t`.`x y`)), UNIQUE (id), CHECK (id > 0)) PARTITIONED BY (bucket(4, id))
        """);
    Object statement = session.execute("SHOW CREATE TABLE " + name).head().rows().head().get(0);
    String before = columns("TABLE " + name);
    session.execute("DROP TABLE " + name + "; " + statement);
    assertThat(rows("SHOW CREATE TABLE " + name)).isEqualTo("[" + statement + "]");
    assertThat(columns("TABLE " + name)).isEqualTo(before);
  }
}
