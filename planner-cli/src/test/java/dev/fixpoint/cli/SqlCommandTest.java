package dev.fixpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class SqlCommandTest {
  private static final String TABLE = "CREATE TABLE t (a INT, s STRING);\n";

  @Test
  void printsAScript() {
    Cli call = Cli.run("sql", "--dialect", "postgres", "-e", TABLE + "SELECT 1 + 1 AS b; TABLE t");
    assertThat(call.out()).isEqualTo("SELECT 2 AS b;\n\nSELECT a, s\nFROM t;\n");
    assertThat(call.status()).isZero();
  }

  @Test
  void writesTheAnalyzedPlanOnRequest() {
    Cli call = Cli.run("sql", "--dialect", "spark", "--no-optimize", "-e", "SELECT 1 + 1 AS b");
    assertThat(call.out()).isEqualTo("SELECT 1 + 1 AS b;\n");
  }

  @Test
  void givesTheColumnsAndTheTextAsJson() {
    Cli call = Cli.run("sql", "--dialect", "duckdb", "--format", "json", "-e", "SELECT 1 AS b");
    assertThat(call.out())
        .isEqualTo(
            "{\"line\":1,\"file\":\"-e\",\"kind\":\"query\",\"columns\":[{\"name\":\"b\",\"type\":\"int\"}],\"sql\":\"SELECT 1 AS b\"}\n");
  }

  @Test
  void aRefusalFailsItsStatementOnly() {
    String script = TABLE + "SELECT soundex(s) FROM t;\nEXPLAIN TABLE t;\nSELECT a FROM t";
    Cli call = Cli.run("sql", "--dialect", "duckdb", "--keep-going", "-e", script);
    assertThat(call.err())
        .contains(":2:1: UNSUPPORTED_FEATURE: `soundex(s)`", ":3:1: UNSUPPORTED_FEATURE");
    assertThat(call.out()).isEqualTo("SELECT a\nFROM t;\n");
    assertThat(call.status()).isEqualTo(1);
  }

  @Test
  void needsAKnownDialect() {
    assertThat(Cli.run("sql", "-e", "SELECT 1").status()).isEqualTo(2);
    assertThat(Cli.run("sql", "--dialect", "cobol", "-e", "SELECT 1").status()).isEqualTo(2);
  }
}
