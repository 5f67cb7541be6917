package dev.fixpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.sql.Planner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Variables, notebooks and folders, and what a check of them reports. */
class TeamScriptsTest {
  @TempDir Path folder;

  private static Cli run(String script, String... options) {
    List<String> arguments = new ArrayList<>(List.of("run", "--format=json", "--keep-going", "-"));
    arguments.addAll(List.of(options));
    return Cli.withInput(script, arguments.toArray(String[]::new));
  }

  private static List<String> lastRow(Cli ran) {
    return ran.lastAnswer().get("rows").get(0).strings();
  }

  private static String errorOf(JsonValue answer) {
    JsonValue error = answer.get("error");
    return "%s %s:%s"
        .formatted(
            error.get("class").text(), error.get("line").number(), error.get("column").number());
  }

  @Test
  void everySpellingOfAVariableIsReplaced() {
    Cli ran =
        run(
            "SET hivevar:b=2; SET c = ${a}${b};"
                + "SELECT ${a}, '${hivevar:a}', ${hiveconf:b}, $c, '$c-$nothing', 1 AS `x_${b}`",
            "-d",
            "a=1");
    assertThat(lastRow(ran)).containsExactly("1", "1", "2", "12", "12-$nothing", "1");
    assertThat(ran.lastAnswer().get("columns").each("name")).endsWith("x_2");
  }

  @Test
  void confIsASetBeforeTheFirstFile() {
    Cli ran =
        run(
            "SELECT 1 / 0, timestamp_seconds(0)",
            "--conf",
            "spark.sql.ansi.enabled=false",
            "--conf",
            "spark.sql.session.timeZone=Asia/Tokyo");
    assertThat(lastRow(ran)).containsExactly(null, "1970-01-01 09:00:00");
  }

  @Test
  void theLatestValueCountsWhateverItsNamespace() {
    assertThat(lastRow(run("SET hivevar:a=new; SELECT '${a}'", "--define", "a=old")))
        .containsExactly("new");
  }

  @Test
  void aValueIsTextAndMayNameOtherVariables() {
    Cli ran = run("SELECT '${a}', '${price}'", "-d", "a=${b}=", "-d", "b=x", "-d", "price=$1 $b");
    assertThat(lastRow(ran)).containsExactly("x=", "$1 $b");
  }

  @Test
  void anUndefinedVariableIsNamedButNotInAComment() {
    Cli ran = run("SELECT /* ${a} */ 1 -- ${a}\n + 1;\nSELECT '${hiveconf:day}', ${env:HOME}");
    assertThat(ran.answers().get(0).fields()).contains("rows");
    assertThat(errorOf(ran.lastAnswer())).isEqualTo("UNDEFINED_SUBSTITUTION_VARIABLE 3:9");
    assertThat(ran.lastAnswer().get("diagnostics").each("message").toString())
        .contains("`day`", "`env:HOME`");
  }

  @Test
  void substitutionCanBeSwitchedOff() {
    assertThat(lastRow(run("SET spark.sql.variable.substitute=false; SELECT '${a}'")))
        .containsExactly("${a}");
  }

  @Test
  void positionsPointIntoTheFileAsItWasWritten() {
    String[] variables = {"-d", "long=1 +\n\n 100000", "-d", "none=", "-d", "bad=1 + nope"};
    Cli ran = run("SELECT ${long}${none}, x;\nSELECT ${none} ${bad};\nSELECT ${long} +", variables);
    assertThat(ran.answers().stream().map(TeamScriptsTest::errorOf))
        .containsExactly(
            "UNRESOLVED_COLUMN 1:24", "UNRESOLVED_COLUMN 2:16", "PARSE_SYNTAX_ERROR 3:17");
    assertThat(Cli.run("check", "-d", "t=nowhere", "-e", "TABLE ${t}").err())
        .contains(" 1 | TABLE ${t}\n   |       ^^^^\n");
  }

  @Test
  void aViewKeepsTheValueThatItWasMadeWith() {
    assertThat(lastRow(run("SET a=1; CREATE VIEW v AS SELECT ${a} AS n; SET a=2; TABLE v")))
        .containsExactly("1");
  }

  @Test
  void aVariableCanEmptyAStatementButNotAddOne() {
    Cli ran = run("${none}; SELECT ${two}", "-d", "none=", "-d", "two=1; DROP TABLE t");
    assertThat(ran.answers().get(0).fields()).doesNotContain("error");
    assertThat(errorOf(ran.lastAnswer())).isEqualTo("PARSE_SYNTAX_ERROR 1:17");
  }

  @Test
  void variablesCannotGrowWithoutBound() {
    assertThat(errorOf(run("SELECT ${a}", "-d", "a=${b}", "-d", "b=${a}").lastAnswer()))
        .isEqualTo("RECURSIVE_SUBSTITUTION_VARIABLE 1:8");
    assertThat(errorOf(run("SET a=x;" + "\nSET a=${a}${a};".repeat(60)).lastAnswer()))
        .startsWith("LIMIT_EXCEEDED");
  }

  @Test
  void theTextOfOneQueryIsNeverSubstituted() {
    Planner planner = Planner.builder().build();
    assertThat(planner.run(planner.analyze("SELECT '${a}'").plan()).head()).containsExactly("${a}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aNotebookIsReadCellByCell(String lineEnd) {
    String notebook =
        """
        \uFEFF-- Databricks notebook source
        -- MAGIC %md
        -- MAGIC It's prose; SELECT nothing

        -- COMMAND ----------

        -- DBTITLE 1,Two statements, one semicolon
        SELECT 1; SELECT 2

        -- COMMAND ----------

        %python
        print("it's not SQL")

        -- COMMAND ----------

        -- DBTITLE 1,A cell that names its language
        -- MAGIC %sql SELECT
        -- MAGIC
        -- MAGIC   nope

        -- COMMAND ----------

        SELECT 'never closed

        -- COMMAND ----------

         %sql
        SELECT 'last'
        """;
    Cli ran = run(notebook.replace("\n", lineEnd));
    assertThat(ran.answers().stream().map(answer -> answer.get("line").number()))
        .containsExactly(8, 8, 18, 24, 29);
    assertThat(errorOf(ran.answers().get(2))).isEqualTo("UNRESOLVED_COLUMN 20:12");
    assertThat(lastRow(ran)).containsExactly("last");
  }

  @Test
  void aPythonNotebookHasSqlOnlyWhereItSaysSo() {
    Cli ran =
        run(
            """
            # Databricks notebook source
            print('a')

            # COMMAND ----------

            # MAGIC %sql
            # MAGIC SELECT $n
            """,
            "-d", "n=7");
    assertThat(ran.answers()).hasSize(1);
    assertThat(lastRow(ran)).containsExactly("7");
  }

  @Test
  void aFolderStandsForItsScriptsInOrderOfName() throws IOException {
    Files.writeString(folder.resolve("3.SQL"), "TABLE v");
    Files.writeString(folder.resolve("1.hql"), "CREATE TABLE t (a INT)");
    Files.writeString(
        Files.createDirectory(folder.resolve("2")).resolve("v.sql"), "CREATE VIEW v AS TABLE t");
    Files.writeString(folder.resolve("notes.txt"), "not SQL");
    Files.writeString(folder.resolve(".backup.sql"), "not SQL");
    Cli ran = Cli.run("check", "--format=json", folder.toString());
    assertThat(ran.status()).isZero();
    assertThat(
            ran.answers().stream()
                .map(answer -> folder.relativize(Path.of(answer.get("file").text()))))
        .containsExactly(Path.of("1.hql"), Path.of("2", "v.sql"), Path.of("3.SQL"));
  }

  @Test
  void aScriptMayBeAPipe() throws IOException, InterruptedException {
    Subprocess.installLauncher(folder);
    Subprocess ran =
        Subprocess.bash(
            folder, "echo 'SELECT 6 * 8' | bin/fixpoint run <(echo 'SELECT 6 * 7') /dev/stdin");
    assertThat(ran.output()).contains("42", "48");
  }

  @Test
  void aLineHasItsKindUnlessItsSyntaxIsWrong() {
    Cli ran = run("SET a=1; SELECT nope; SELECT 1 +");
    assertThat(ran.answers().get(0).get("kind").text()).isEqualTo("set");
    assertThat(ran.answers().get(1).get("kind").text()).isEqualTo("query");
    assertThat(ran.lastAnswer().fields()).doesNotContain("kind");
  }

  @Test
  void noCharacterBreaksALineOrCommandsTheTerminal() {
    String query = "SELECT '\u0085\u2028\u2029\u001b' AS `\u001b[2J\u2028`";
    for (String command :
        List.of("run", "explain", "lineage", "substrait", "sql --dialect=duckdb")) {
      for (String format : List.of("json", "text")) {
        Cli ran = Cli.withInput(query, (command + " - --format=" + format).split(" ", -1));
        assertThat(ran.out() + ran.err())
            .as(command)
            .doesNotContain("\u0085", "\u2028", "\u2029", "\u001b");
      }
    }
    assertThat(lastRow(run(query))).containsExactly("\u0085\u2028\u2029\u001b");
  }

  @Test
  void checkCountsWhatIsWrongApartFromWhatIsUnsupported() {
    Cli ran =
        Cli.run(
            "check",
            "--keep-going",
            "-e",
            "SELECT 1; SELECT a; SELECT b; SELECT 'x' COLLATE UTF8_LCASE");
    assertThat(ran.err()).endsWith("4 statements: 1 passed, 2 wrong, 1 unsupported\n");
  }

  @Test
  void sarifHasEveryErrorOfEveryStatement() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("my job.sql"), "SELECT nope;\nSELECT 'x' COLLATE UTF8_LCASE");
    Cli ran = Cli.run("check", "--format=sarif", file.toString());
    assertThat(ran.status()).isEqualTo(1);
    JsonValue results = ran.lastAnswer().get("runs").get(0).get("results");
    assertThat(results.each("ruleId")).containsExactly("UNRESOLVED_COLUMN", "UNSUPPORTED_FEATURE");
    assertThat(results.each("level")).containsExactly("error", "warning");
    JsonValue place = results.get(0).get("locations").get(0).get("physicalLocation");
    assertThat(place.get("artifactLocation").get("uri").text()).endsWith("/my%20job.sql");
    assertThat(place.get("region").value())
        .isEqualTo(Map.of("startLine", 1, "startColumn", 8, "endLine", 1, "endColumn", 12));
  }

  @Test
  void aHintHasItsVariablesReplaced() {
    String sql = "SELECT /*+ COALESCE(${files}) */ 1 -- /*+ COALESCE(${old}) */\nAS a";
    assertThat(Cli.run("explain", "-d", "files=3", "-e", sql).out()).contains("COALESCE(3)");
  }
}
