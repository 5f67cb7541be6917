package dev.fixpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Options, exit statuses and what goes to which stream. */
class CallTest {
  private static final String ESCAPE = "\033";

  @ParameterizedTest
  @ValueSource(strings = {"--help", "--version", "run --help", "explain -h", "rules"})
  void helpSucceeds(String call) {
    Cli ran = Cli.run(call.split(" "));
    assertThat(ran.status()).isZero();
    assertThat(ran.out()).isNotEmpty();
    assertThat(ran.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "explian, Did you mean: fixpoint explain",
    "run, no SQL",
    "run --fromat json -, Unknown option",
    "run --format dot -, expected one of",
    "run missing.sql, cannot read missing.sql",
    "run src/assembly, has no .sql or .hql file",
    "run --timeout 0 -, a positive number",
    "explain --disable-rule ColumnPrunning -, did you mean ColumnPruning?",
    "explain --format dot --trace -, a diagram cannot show the rules"
  })
  void aWrongCallExitsWithTwo(String call, String message) {
    Cli ran = Cli.run(call.split(" "));
    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).contains(message).doesNotContain("Exception");
  }

  @Test
  void aRuleMayBeSwitchedOffTwice() {
    Cli ran = Cli.run("run", "--disable-rule", "ColumnPruning,ColumnPruning", "-e", "SELECT 7");
    assertThat(ran.status()).isZero();
    assertThat(ran.out()).contains("7");
  }

  @Test
  void noArgumentsListTheCommands() {
    assertThat(Cli.run().status()).isEqualTo(2);
    assertThat(Cli.run().err()).contains("explain", "run", "check", "lineage", "shell");
  }

  @Test
  void inlineSqlComesAfterTheFilesAndIsTakenLiterally() {
    Cli ran =
        Cli.withInput(
            "CREATE VIEW v AS SELECT count(*) AS n FROM customer",
            "run",
            "-e",
            "-- note\nSET spark.sql.variable.substitute=false; SELECT n, '${user.home} @x' AS s FROM v",
            Cli.example("shop.sql"),
            "-");
    assertThat(ran.out()).contains("3 | ${user.home} @x");
  }

  @Test
  void tablesAlignWideLettersAndSpellOutControlCharacters() {
    String sql = "VALUES ('日本', 1), ('a\\nb', 200), ('\\u001b[2J', NULL) AS t(word, n)";
    assertThat(Cli.run("run", "-e", sql).out())
        .isEqualTo(
            """
            word      |    n
            ----------+-----
            日本      |    1
            a\\nb      |  200
            \\u001b[2J | NULL
            (3 rows)
            """);
  }

  @Test
  void faultsGoToStandardErrorWithTheirSourceLine() {
    Cli ran = Cli.run("run", "-e", "SELECT 1;\n\tSELECT '日本', uper('a')");
    assertThat(ran.out()).endsWith("(1 row)\n");
    assertThat(ran.err())
        .startsWith(
            """
            <-e>:2:15: UNRESOLVED_ROUTINE: no function `uper`
             2 |     SELECT '日本', uper('a')
               |                    ^^^^ did you mean `upper`\
            """);
  }

  @Test
  void colourIsOffUnlessThereIsATerminalOrItIsAskedFor() {
    assertThat(Cli.run("check", "-e", "SELECT a").err()).doesNotContain(ESCAPE);
    assertThat(Cli.run("check", "--color=always", "-e", "SELECT a").err()).contains(ESCAPE);
    assertThat(Cli.run("run", "--color=always", "--format=json", "-e", "SELECT 1").out())
        .doesNotContain(ESCAPE);
  }

  @Test
  void aTimeoutCancelsOneStatement() {
    String endless = "SELECT count(*) FROM range(1000000000000) WHERE id % 2 = 0";
    Cli ran = Cli.run("run", "--timeout=0.2", "--format=json", "-e", endless);
    assertThat(ran.lastAnswer().get("error").get("class").text()).isEqualTo("CANCELLED");
  }

  @ParameterizedTest
  @CsvSource({"Broken pipe, 0, ''", "No space left on device, 2, cannot write the output"})
  void outputThatFailsEndsTheRun(String reason, int status, String message) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int ignored) throws IOException {
            throw new IOException(reason);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] call = {"run", "--keep-going", "-e", "SELECT 1; SELECT nope"};
    assertThat(Main.run(call, InputStream.nullInputStream(), failing, err)).isEqualTo(status);
    assertThat(err.toString()).contains(message).doesNotContain("nope", "Exception");
  }
}
