package dev.fixpoint.embedding;

import static dev.fixpoint.embedding.School.PLANNER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.analysis.ColumnOrigin;
import dev.fixpoint.analysis.Lineage;
import io.vavr.collection.Array;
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

  private static String names(Array<ColumnOrigin> columns) {
    return columns
        .map(origin -> origin.table().name().name() + "." + origin.column().name())
        .mkString(" ");
  }
}
