package dev.fixpoint.embedding;

import static dev.fixpoint.embedding.School.PLANNER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.ColumnLineage;
import dev.fixpoint.analysis.ColumnOrigin;
import dev.fixpoint.analysis.Dataflow;
import dev.fixpoint.analysis.Lineage;
import dev.fixpoint.analysis.LineageInput;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import io.vavr.collection.Array;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT upper(name), 1 FROM adult                                            | [student.name] []                 | student.age student.id student.name
          SELECT count(*), sum(score) FILTER (WHERE subject = 'a') FROM exam          | [] [exam.score exam.subject]      | exam.score exam.subject
          SELECT name FROM student UNION SELECT title FROM club                       | [club.title student.name]         | club.title student.name
          SELECT id FROM student FULL JOIN club USING (id)                            | [club.id student.id]              | club.id student.id
          SELECT id FROM student LEFT JOIN club USING (id)                            | [student.id]                      | club.id student.id
          SELECT (SELECT max(score) FROM exam WHERE studentId = id) FROM student      | [exam.score]                      | exam.score exam.studentId student.id
          SELECT rank() OVER (PARTITION BY city ORDER BY age) FROM student            | [student.age student.city]        | student.age student.city
          SELECT w FROM club LATERAL VIEW explode(split(title, ' ')) AS w             | [club.title]                      | club.title
          WITH c(x, y) AS (SELECT * FROM club) SELECT a.y, b.x FROM c a, c b          | [club.title] [club.id]            | club.id club.title
          WITH RECURSIVE r(a, b) AS (SELECT id, 0L FROM club UNION ALL SELECT b, a + age FROM r, student) SELECT b FROM r | [club.id student.age] | club.id student.age
          SELECT * FROM (SELECT subject, score FROM exam) PIVOT (max(score) FOR subject IN ('a')) | [exam.score exam.subject] | exam.score exam.subject
          SELECT stack(2, id, name, 1L, city) FROM student | [student.id] [student.city student.name] | student.city student.id student.name
          SELECT k, v FROM student UNPIVOT (v FOR k IN (name, city))                  | [] [student.city student.name]    | student.city student.name
          SELECT city, grouping(city) FROM student GROUP BY ROLLUP (city)             | [student.city] [student.city]     | student.city
          """)
  void tracesEachColumnToItsTables(String sql, String sources, String reads) {
    Lineage lineage = PLANNER.analyze(sql).lineage();
    assertThat(lineage.sources().map(each -> "[" + names(each) + "]").mkString(" "))
        .isEqualTo(sources);
    assertThat(names(lineage.reads())).isEqualTo(reads);
  }

  private static final Planner NESTED =
      Planner.builder()
          .catalog(
              Catalogs.fromDdl(
                  """
                  CREATE TABLE t (a INT, b INT, c INT, s STRUCT<f: INT, g: STRUCT<h: INT, i: INT>>,
                      xs ARRAY<STRUCT<p: INT, q: INT>>, m MAP<STRING, STRUCT<v: INT, w: INT>>);
                  CREATE TABLE u (x INT, y INT)"""))
          .build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT r.one, r FROM (SELECT struct(a AS one, b AS two) r FROM t)                 | [t.a] [t.a t.b]
          SELECT r.n.two FROM (SELECT struct(c, struct(a one, b two) n) r FROM t)           | [t.b]
          SELECT s.g.h, s.g, s FROM t                                                       | [t.s.g.h] [t.s.g] [t.s]
          SELECT array(a, b)[1], array(a, b)[c], element_at(array(a, b), 1), element_at(array(a, b), -1) FROM t | [t.b] [t.a t.b t.c] [t.a] [t.a t.b]
          SELECT map('k', a, 'l', b)['l'], map(a, b)[1], map_keys(map(a, b)), size(array(a)) FROM t | [t.b] [t.a t.b] [t.a] []
          SELECT xs.p, xs[0].q, m['k'].v, map_keys(m), size(xs) FROM t                      | [t.xs.element.p] [t.xs.element.q] [t.m.value.v] [t.m.key] [t.xs]
          SELECT e.q, e FROM t LATERAL VIEW explode(xs) AS e                                | [t.xs.element.q] [t.xs]
          SELECT pos, col.a FROM t LATERAL VIEW posexplode(array(struct(a, b))) e AS pos, col | [] [t.a]
          SELECT explode(map(a, b)) FROM t                                                  | [t.a] [t.b]
          SELECT inline(xs) FROM t                                                          | [t.xs.element.p] [t.xs.element.q]
          SELECT transform(xs, e -> e.p + a), filter(xs, e -> e.p > 0).q FROM t             | [t.a t.xs.element.p] [t.xs.element.p t.xs.element.q]
          SELECT transform(xs, e -> struct(e.p AS one, b AS two))[0].two FROM t             | [t.b]
          SELECT transform(xs, e -> transform(array(a), z -> z + e.q))[0] FROM t            | [t.a t.xs.element.q]
          SELECT aggregate(xs, 0, (sum, e) -> sum + e.p + b) FROM t                         | [t.b t.xs]
          SELECT if(c > 0, struct(a, b), struct(1 a, b)).a, coalesce(s, NULL).f FROM t      | [t.a t.c] [t.s.f]
          SELECT CAST(struct(a, b) AS STRUCT<k: STRING, l: STRING>).l FROM t                | [t.b]
          SELECT collect_list(struct(a, b))[0].a, max_by(struct(a, b), c).b, max(struct(a, b)).b FROM t | [t.a] [t.b t.c] [t.a t.b]
          SELECT reverse(array(a, b))[0], concat(array(struct(a, b)), array(struct(c a, b))).a FROM t | [t.a t.b] [t.a t.c]
          SELECT arrays_zip(array(a), array(b))[0]['1'], map_from_arrays(array(a), array(b))[1] FROM t | [t.b] [t.a t.b]
          SELECT r.a FROM (SELECT struct(a, b) r FROM t UNION ALL SELECT struct(x a, y b) FROM u) | [t.a u.x]
          SELECT (SELECT first(struct(x, y)) FROM u).y                                      | [u.y]
          SELECT grouping(a), grouping(b), grouping_id() FROM t GROUP BY CUBE (a, b)        | [t.a] [t.b] [t.a t.b]
          SELECT a FROM t EXCEPT SELECT x FROM u                                            | [t.a]
          SELECT a FROM t INTERSECT SELECT x FROM u                                         | [t.a u.x]
          """)
  void followsOnlyThePartsOfAValueThatAreUsed(String sql, String fields) {
    Array<ColumnLineage> columns = NESTED.analyze(sql).lineage().dataflows().single().columns();
    assertThat(
            columns
                .map(
                    each -> each.inputs().map(LineageTest::path).distinct().mkString("[", " ", "]"))
                .mkString(" "))
        .isEqualTo(fields);
  }

  @Test
  void tellsDirectInputsFromIndirectOnes() {
    Dataflow flow =
        NESTED
            .analyze(
                """
                SELECT a, a + 1, sum(if(c > 0, b, 0)), rank() OVER (ORDER BY a)
                FROM t JOIN u ON c = x WHERE s.f > 0 GROUP BY a ORDER BY max(y)""")
            .lineage()
            .dataflows()
            .single();
    assertThat(flow.columns().map(column -> roles(column.inputs())))
        .containsExactly(
            "t.a IDENTITY", "t.a TRANSFORMATION", "t.b AGGREGATION, t.c CONDITIONAL", "t.a WINDOW");
    assertThat(roles(flow.rowInputs()))
        .isEqualTo("t.a GROUP_BY, t.c JOIN, t.s.f FILTER, u.x JOIN, u.y SORT");
  }

  @Test
  void listsTheTablesOfWhichNoColumnIsRead() {
    Lineage lineage =
        NESTED.analyze("SELECT count(*) FROM u WHERE EXISTS (SELECT 1 FROM t)").lineage();
    assertThat(lineage.tables().map(table -> table.name().name())).containsExactly("t", "u");
    assertThat(lineage.reads()).isEmpty();
  }

  @Test
  void followsNestedLambdasThatRepeatTheirParameterOnlyOnce() {
    String array = "array(a)";
    for (int i = 0; i < 60; i++) {
      array = "transform(" + array + ", e -> e + e)";
    }
    Lineage lineage = NESTED.analyze("SELECT " + array + " FROM t").lineage();
    assertThat(names(lineage.sources().single())).isEqualTo("t.a");
  }

  @Test
  void obeysItsDeadline() {
    Analysis analysis = NESTED.analyze("SELECT a FROM t");
    assertThatThrownBy(() -> analysis.lineage(Deadline.after(Duration.ofNanos(-1))))
        .hasMessageContaining("CANCELLED");
  }

  @Test
  void refusesALineageThatIsFarLargerThanItsPlan() {
    Array<String> columns = Array.range(0, 1000).map(i -> "c" + i);
    Planner wide =
        Planner.builder()
            .catalog(Catalogs.fromDdl(columns.mkString("CREATE TABLE w (", " INT, ", " INT)")))
            .build();
    Analysis analysis =
        wide.analyze(
            columns.mkString("SELECT h AS ", ", h AS ", " FROM (SELECT hash(*) AS h FROM w)"));
    assertThatThrownBy(analysis::lineage).hasMessageContaining("LIMIT_EXCEEDED");
  }

  private static String roles(Array<LineageInput> inputs) {
    return inputs.map(input -> path(input) + " " + input.role()).mkString(", ");
  }

  private static String path(LineageInput input) {
    return input.path().replace("spark_catalog.default.", "");
  }

  private static String names(Array<ColumnOrigin> columns) {
    return columns
        .map(origin -> origin.table().name().name() + "." + origin.column().name())
        .mkString(" ");
  }
}
