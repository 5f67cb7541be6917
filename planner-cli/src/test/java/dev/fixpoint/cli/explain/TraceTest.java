package dev.fixpoint.cli.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cli.Cli;
import dev.fixpoint.cli.JsonValue;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class TraceTest {
  private static final String STUDENTS = Cli.example("students.sql");
  private static final String TRACE = Cli.run("explain", "--trace", STUDENTS).out();

  private static String firstChangeBy(String rule, String trace) {
    int start = trace.indexOf('\n', trace.indexOf(". " + rule + " (")) + 1;
    return trace.substring(start, trace.indexOf("\n\n", start) + 1);
  }

  private static List<String> headings(String text) {
    return text.lines()
        .filter(line -> line.startsWith("== ") || line.startsWith("-- "))
        .map(line -> line.replaceAll("[-=\\d. ]|\\(.*", ""))
        .distinct()
        .toList();
  }

  @Test
  void changesStandBetweenThePlansThatTheyLink() {
    assertThat(headings(TRACE))
        .containsSubsequence(
            "Parsedplan", "ResolveRelations", "Analyzedplan", "ColumnPruning", "Optimizedplan");
    assertThat(headings(Cli.run("explain", "--trace", "--phase=analyzed", STUDENTS).out()))
        .containsExactly("ResolveRelations", "ResolveReferences", "Analyzedplan");
  }

  @Test
  void literalInsertsAreExplainedOnlyIfThereIsNothingElse() {
    String setUp = "CREATE TABLE t (a INT); INSERT INTO t VALUES (1); ";
    assertThat(Cli.run("explain", "-e", setUp).out()).contains("Insert");
    assertThat(Cli.run("explain", "-e", setUp + "TABLE t").out()).doesNotContain("Insert");
    assertThat(Cli.run("explain", "-e", setUp + "INSERT INTO t TABLE t; TABLE t").out())
        .contains("Insert");
  }

  @Test
  void theTextIsTheSameInEveryRun() {
    assertThat(Cli.run("explain", "--trace", STUDENTS).out()).isEqualTo(TRACE);
  }

  @Test
  void aNodeThatIsOnlyPushedDeeperIsNoChange() {
    assertThat(firstChangeBy("ColumnPruning", TRACE))
        .isEqualTo(
            """
              Project [name#1, score#7]
              └─ Join INNER (id#0 = studentId#5)
            +    ├─ Project [id#0, name#1]
                 │  └─ Relation student [id#0, name#1, age#2, city#3]
            +    └─ Project [studentId#5, score#7]
                    └─ Relation exam [examId#4, studentId#5, subject#6, score#7]
            """);
  }

  @Test
  void aRemovedNodeIsShownInTheOldTree() {
    assertThat(firstChangeBy("EliminateSubqueryAliases", TRACE))
        .contains(
            """
            - ├─ SubqueryAlias spark_catalog.default.student
              │  └─ Relation student [id#0, name#1, age#2, city#3]
            """);
  }

  @Test
  void nodesThatChangePlacesAreShownBeforeAndAfter() {
    assertThat(firstChangeBy("PushDownPredicate", TRACE))
        .isEqualTo(
            """
              Join INNER (id#0 = studentId#5)
            - ├─ Filter isnotnull(id#0)
            - │  └─ Project [id#0, name#1]
            + ├─ Project [id#0, name#1]
            + │  └─ Filter isnotnull(id#0)
              │     └─ Relation student [id#0, name#1, age#2, city#3]
              └─ Filter isnotnull(studentId#5) …
            """);
  }

  @Test
  void aChangeInAWidePlanShowsOnlyItsSurroundings() {
    String branches = String.join(" UNION ALL ", Collections.nCopies(50, "SELECT 1"));
    String sql = branches + " UNION ALL SELECT 20 + 22 UNION ALL " + branches;
    String trace = Cli.run("explain", "--trace", "-e", sql).out();
    assertThat(firstChangeBy("ConstantFolding", trace).lines())
        .hasSizeLessThan(10)
        .anyMatch(line -> line.startsWith("+") && line.contains("42"));
  }

  @Test
  void theRuleTableCountsTheFiringsOfTheTrace() {
    JsonValue answer =
        Cli.run("explain", "--trace", "--rules", "--format=json", STUDENTS).lastAnswer();
    List<Object> fired = answer.get("trace").each("rule");
    assertThat(answer.get("rules").each("rule")).startsWith(fired.stream().distinct().toArray());
    for (JsonValue rule : answer.get("rules").items()) {
      assertThat(rule.get("firings").number())
          .isEqualTo(Collections.frequency(fired, rule.get("rule").text()));
    }
    assertThat(Cli.run("explain", "--rules", STUDENTS).out())
        .containsPattern("PushDownPredicate +\\| +2 \\| +\\d+ \\| +\\d+\n");
  }

  @Test
  void aRuleCanBeSwitchedOff() {
    Cli ran = Cli.run("explain", "--trace", "--disable-rule=InferFiltersFromConstraints", STUDENTS);
    assertThat(ran.out()).contains("ColumnPruning").doesNotContain("isnotnull");
  }

  @Test
  void explainWorksAsAStatement() {
    assertThat(headings(Cli.run("run", "-e", "EXPLAIN SELECT 1").out()))
        .containsExactly("Optimizedplan");
    assertThat(headings(Cli.run("run", "-e", "explain extended SELECT 1").out()))
        .containsExactly("Parsedplan", "Analyzedplan", "Optimizedplan");
  }
}
