package dev.fixpoint.embedding;

import static dev.fixpoint.embedding.School.PLANNER;
import static dev.fixpoint.embedding.School.faults;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.sql.Planner;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticsTest {
  @Test
  void reportsIndependentFaultsInOnePassWithSuggestions() {
    Analysis analysis =
        PLANNER.analyze("SELECT nmae, scroe, uper(city) FROM student JOIN exam ON id = studentId");
    assertThat(faults(analysis))
        .containsExactly(
            "UNRESOLVED_COLUMN nmae", "UNRESOLVED_COLUMN scroe", "UNRESOLVED_ROUTINE uper");
    assertThat(analysis.diagnostics().map(fault -> fault.suggestions().head()))
        .containsExactly("student.name", "exam.score", "upper");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT a, t.b + 1 FROM studnet t WHERE c > 1 ORDER BY d          | TABLE_OR_VIEW_NOT_FOUND studnet
          SELECT e.scroe, x FROM nosuch, exam e                            | UNRESOLVED_COLUMN e.scroe; TABLE_OR_VIEW_NOT_FOUND nosuch
          SELECT upper(x) FROM (SELECT nmae AS x FROM student) WHERE x > 1 | UNRESOLVED_COLUMN nmae
          SELECT nmae FROM (SELECT nmae FROM student)                      | UNRESOLVED_COLUMN nmae
          SELECT * FROM (SELECT * FROM nosuch) UNION SELECT 1, 2           | TABLE_OR_VIEW_NOT_FOUND nosuch
          SELECT city, count(*) FROM student GROUP BY ctiy                 | UNRESOLVED_COLUMN ctiy
          SELECT name, age, count(*) FROM student GROUP BY city            | MISSING_AGGREGATION name; MISSING_AGGREGATION age
          SELECT sum(aeg) FROM student ORDER BY max(age)                   | UNRESOLVED_COLUMN aeg
          SELECT uper(nmae) FROM student                                   | UNRESOLVED_ROUTINE uper; UNRESOLVED_COLUMN nmae
          WITH c AS (SELECT * FROM nosuch) SELECT a FROM c JOIN c d USING (k) | TABLE_OR_VIEW_NOT_FOUND nosuch
          SELECT 1 FROM student WHERE age AND nmae LIMIT -1                | UNRESOLVED_COLUMN nmae; INVALID_LIMIT_LIKE_EXPRESSION -1
          SELECT transform(array(1), x -> x + y) + z                       | UNRESOLVED_COLUMN y; UNRESOLVED_COLUMN z
          SELECT id FROM student WHERE id IN (SELECT nope FROM exam) AND max(age) > 1 | UNRESOLVED_COLUMN nope; INVALID_WHERE_CONDITION max(age)
          SELECT id, nmae FROM student JOIN club USING (idd)                | UNRESOLVED_COLUMN nmae; UNRESOLVED_USING_COLUMN_FOR_JOIN idd
          SELECT DISTINCT nmae FROM student ORDER BY name                   | UNRESOLVED_COLUMN nmae
          SELECT nmae FROM student UNION ALL SELECT scroe FROM exam ORDER BY 1 | UNRESOLVED_COLUMN nmae; UNRESOLVED_COLUMN scroe
          """)
  void reportsNoFaultThatFollowsFromAnother(String sql, String expected) {
    assertThat(faults(PLANNER.analyze(sql)).mkString("; ")).isEqualTo(expected);
  }

  @Test
  void suggestsFields() {
    assertThat(
            PLANNER
                .analyze("SELECT named_struct('first', 1).frist")
                .diagnostics()
                .head()
                .suggestions())
        .containsExactly("first");
  }

  @Test
  void anAmbiguousNameNamesItsCandidates() {
    Diagnostic fault = PLANNER.analyze("SELECT id FROM student s, club c").diagnostics().head();
    assertThat(fault.errorClass()).isEqualTo("AMBIGUOUS_REFERENCE");
    assertThat(fault.suggestions()).containsExactly("s.id", "c.id");
  }

  @Test
  void suggestsTablesAndCtes() {
    assertThat(PLANNER.analyze("SELECT 1 FROM studnet").diagnostics().head().suggestions())
        .containsExactly("student");
    assertThat(
            PLANNER
                .analyze("WITH totals AS (SELECT 1) SELECT * FROM total")
                .diagnostics()
                .head()
                .suggestions())
        .containsExactly("totals");
  }

  @Test
  void aFaultInAViewPointsIntoTheViewAndAtItsUse() {
    Planner planner =
        withViews(
            View.of(TableName.of("inner_view"), "SELECT nmae FROM student"),
            View.of(TableName.of("outer_view"), "SELECT * FROM inner_view"));
    Analysis analysis = planner.analyze("SELECT anything FROM outer_view");
    assertThat(faults(analysis)).containsExactly("UNRESOLVED_COLUMN nmae");
    assertThat(analysis.diagnostics().head().viewUses().map(Span::text))
        .containsExactly("inner_view", "outer_view");
  }

  @Test
  void aCycleOfViewsIsReportedWithItsPath() {
    Planner planner =
        withViews(
            View.of(TableName.of("a"), "SELECT * FROM b"),
            View.of(TableName.of("b"), "SELECT * FROM a"));
    Diagnostic fault = planner.analyze("SELECT * FROM a").diagnostics().single();
    assertThat(fault.errorClass()).isEqualTo("RECURSIVE_VIEW");
    assertThat(fault.message())
        .endsWith("default.a -> spark_catalog.default.b -> spark_catalog.default.a");
  }

  private static Planner withViews(View... views) {
    MemoryCatalog catalog = new MemoryCatalog();
    Arrays.stream(views).forEach(catalog::put);
    return School.builder().catalog(catalog).build();
  }
}
