package dev.fixpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The JSON that scripts rely on. Fields may be added to it, but none may change. */
class ContractTest {
  private static final String STUDENTS = Cli.example("students.sql");

  private static JsonValue answer(String command, String sql) {
    return Cli.run(command, "--format", "json", STUDENTS, "-e", sql).lastAnswer();
  }

  private static List<JsonValue> nodes(JsonValue root) {
    List<JsonValue> nodes = new ArrayList<>(List.of(root));
    Stream.of("children", "subqueries")
        .flatMap(field -> root.get(field).items().stream())
        .forEach(child -> nodes.addAll(nodes(child)));
    return nodes;
  }

  @Test
  void eachStatementGetsOneLineAndDdlHasOnlyItsLineNumber() {
    String script = "-- a\n\nCREATE TABLE t\n(a INT); ; SELECT a,\n1.50 AS b FROM t";
    assertThat(Cli.withInput(script, "run", "--format", "json", "-").out())
        .isEqualTo(
            """
            {"line":3,"file":"-","kind":"create table"}
            {"line":4,"file":"-","kind":"query","columns":[{"name":"a","type":"int"},{"name":"b","type":"decimal(3,2)"}],"rows":[]}
            """);
  }

  @Test
  void valuesAreWhatACastToStringGives() {
    JsonValue answer =
        answer("run", "SELECT NULL, 1e10, array('é', NULL), struct(1 AS a), 'a\\n\"', 'NULL'");
    assertThat(answer.get("rows").get(0).strings())
        .containsExactly(null, "1.0E10", "[é, null]", "{1}", "a\n\"", "NULL");
    assertThat(answer.get("columns").each("type"))
        .containsExactly("void", "double", "array<string>", "struct<a:int>", "string", "string");
  }

  @Test
  void positionsCountCodePointsWithinTheFile() {
    JsonValue answer = answer("run", "SELECT 1;\nSELECT\n'😀', nope");
    assertThat(answer.get("line").number()).isEqualTo(2);
    JsonValue error = answer.get("error");
    assertThat(error.fields()).containsExactly("class", "message", "line", "column");
    assertThat(error.get("class").text()).isEqualTo("UNRESOLVED_COLUMN");
    assertThat(error.get("line").number()).isEqualTo(3);
    assertThat(error.get("column").number()).isEqualTo(6);
  }

  @Test
  void checkListsEachFaultWithItsSuggestions() {
    Cli ran = Cli.run("check", "--format", "json", Cli.example("mistakes.sql"));
    assertThat(ran.status()).isEqualTo(1);
    JsonValue faults = ran.lastAnswer().get("diagnostics");
    assertThat(faults.each("column")).containsExactly(8, 14, 21);
    assertThat(faults.items().stream().map(fault -> fault.get("suggestions").get(0).text()))
        .containsExactly("student.name", "exam.score", "upper");
  }

  @Test
  void aFaultInAViewIsPlacedAtItsUse() {
    JsonValue fault =
        answer(
                "check",
                "CREATE VIEW v AS SELECT age FROM student; DROP TABLE student;"
                    + "CREATE TABLE student (id INT);\nSELECT * FROM v")
            .get("diagnostics")
            .get(0);
    assertThat(List.of(fault.get("line").number(), fault.get("column").number()))
        .containsExactly(2, 15);
    assertThat(fault.get("views").each("column")).containsExactly(8);
  }

  @Test
  void checkRunsNoQuery() {
    assertThat(answer("check", "SELECT 1 DIV 0").fields())
        .containsExactly("line", "file", "kind", "columns");
    assertThat(answer("run", "SELECT 1 DIV 0").get("error").get("class").text())
        .isEqualTo("DIVIDE_BY_ZERO");
  }

  @Test
  void checkAnalyzesWhatFillsATableButDoesNotRunIt() {
    String filling =
        "CREATE TABLE t AS SELECT 1 DIV 0 AS a; INSERT INTO t SELECT 1 DIV 0;"
            + "CREATE TABLE p (a INT) PARTITIONED BY (b INT); INSERT INTO p PARTITION (b = 1) SELECT 1;";
    assertThat(answer("check", filling + "TABLE t").get("columns").each("name"))
        .containsExactly("a");
    assertThat(
            answer("check", filling + "INSERT INTO t SELECT 1, 2").get("error").get("class").text())
        .isEqualTo("INSERT_COLUMN_ARITY_MISMATCH");
  }

  @Test
  void theAnalyzedPlanCanBeRun() {
    String sql = "EXPLAIN SELECT 1 + 1 AS n";
    JsonValue unoptimized =
        Cli.run("run", "--no-optimize", "--format=json", "-e", sql).lastAnswer();
    assertThat(unoptimized.get("rows").get(0).get(0).text()).contains("1 + 1");
    assertThat(answer("run", sql).get("rows").get(0).get(0).text()).doesNotContain("1 + 1");
  }

  @Test
  void explainGivesThreePlansAndTheirTimes() {
    JsonValue answer = Cli.run("explain", "--format", "json", STUDENTS).lastAnswer();
    assertThat(answer.fields())
        .containsExactly(
            "line", "file", "kind", "columns", "parsed", "analyzed", "optimized", "micros");
    assertThat(answer.get("micros").fields()).containsExactly("parse", "analyze", "optimize");
    assertThat(nodes(answer.get("analyzed")).stream().map(node -> node.get("node").text()))
        .containsExactly(
            "Project", "Join", "SubqueryAlias", "Relation", "SubqueryAlias", "Relation");
    JsonValue join = answer.get("optimized").get("children").get(0);
    assertThat(join.get("condition").text()).isEqualTo("(id#0 = studentId#5)");
    assertThat(join.get("references").value()).isEqualTo(List.of(0, 5));
    assertThat(join.get("output").each("id")).containsExactly(0, 1, 5, 7);
    assertThat(nodes(join).get(3).get("table").text()).isEqualTo("spark_catalog.default.student");
  }

  @Test
  void aJoinWithoutAConditionHasANullOne() {
    JsonValue plan = answer("explain", "SELECT * FROM student, exam").get("optimized");
    assertThat(plan.get("condition").value()).isNull();
  }

  @Test
  void onlyTheNodeThatUsesAnOuterColumnIsCorrelated() {
    JsonValue answer =
        answer(
            "explain",
            "SELECT name FROM student WHERE EXISTS (SELECT 1 FROM exam WHERE studentId = id)");
    assertThat(nodes(answer.get("analyzed")))
        .filteredOn(node -> node.get("correlated").value().equals(true))
        .extracting(node -> node.get("condition").text())
        .containsExactly("(studentId#5 = id#0)");
    assertThat(nodes(answer.get("optimized")))
        .noneMatch(node -> node.get("correlated").value().equals(true));
  }

  @Test
  void theTraceTellsTheWholeStory() {
    JsonValue trace =
        Cli.run("explain", "--trace", "--format", "json", STUDENTS).lastAnswer().get("trace");
    assertThat(trace.get(0).fields()).containsExactly("batch", "rule");
    assertThat(trace.each("rule").stream().distinct())
        .containsExactly(
            "ResolveRelations",
            "ResolveReferences",
            "EliminateSubqueryAliases",
            "ColumnPruning",
            "InferFiltersFromConstraints",
            "PushPredicateThroughJoin",
            "PushDownPredicate");
  }

  @Test
  void lineageGivesSortedSourcesAndReads() {
    JsonValue answer =
        answer("lineage", "SELECT name || city AS n, 1 FROM student WHERE age > 20 ORDER BY id");
    String student = "spark_catalog.default.student.";
    assertThat(answer.get("columns").each("sources"))
        .containsExactly(List.of(student + "city", student + "name"), List.of());
    assertThat(answer.get("reads").strings())
        .containsExactly(student + "age", student + "city", student + "id", student + "name");
  }

  @Test
  void keepGoingPassesOverFaultsOfEveryKind() {
    String script = "SELEC 1; SELECT a; SELECT 1 DIV 0; DROP TABLE t; SELECT 2";
    Cli stopped = Cli.run("run", "--format", "json", "-e", script);
    Cli went = Cli.run("run", "--format", "json", "--keep-going", "-e", script);
    assertThat(stopped.answers()).hasSize(1);
    assertThat(went.answers()).hasSize(5);
    assertThat(went.lastAnswer().get("rows").get(0).strings()).containsExactly("2");
    assertThat(List.of(stopped.status(), went.status())).containsOnly(1);
  }
}
