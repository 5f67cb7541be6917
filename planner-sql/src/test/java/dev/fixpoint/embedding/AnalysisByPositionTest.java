package dev.fixpoint.embedding;

import static dev.fixpoint.embedding.School.PLANNER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.Field;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analysis.Scope;
import dev.fixpoint.analysis.TypedSpan;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import org.junit.jupiter.api.Test;

class AnalysisByPositionTest {
  private static final String SQL =
      """
      WITH best AS (SELECT studentId AS who, max(score) AS top FROM exam GROUP BY studentId)
      SELECT name, top + 0.5, rank() OVER (ORDER BY top)
      FROM student s JOIN best ON s.id = who
      WHERE age > (SELECT avg(age) FROM student WHERE city = s.city)
      """;

  private final Analysis analysis = PLANNER.analyze(SQL);

  @Test
  void anEditorsCursorIsAPosition() {
    Source source = new Source("report.sql", "SELECT 1,\r\n  '\uD83D\uDE00', age FROM student");
    Analysis analysis = School.PLANNER.analyze(source, QueryContext.DEFAULT);
    assertThat(analysis.expressionAt(source.offsetOf(2, 8)).get().span().text()).isEqualTo("age");
  }

  @Test
  void givesTheTypeOfTheInnermostExpression() {
    assertThat(analysis.expressionAt(at("top + 0.5")).get().type()).isEqualTo(DataTypes.INT);
    assertThat(analysis.expressionAt(at("+ 0.5")).get().type()).isEqualTo(DataTypes.decimal(12, 1));
    assertThat(analysis.expressionAt(at("FROM student s")).isEmpty()).isTrue();
  }

  @Test
  void listsTheCoercionsWithTheirOperands() {
    assertThat(
            analysis
                .coercions()
                .map(cast -> cast.span().text() + ": " + cast.from() + " to " + cast.to()))
        .contains("age: int to double")
        .anyMatch(text -> text.startsWith("top: int to decimal"));
  }

  @Test
  void followsAReferenceToItsTableColumn() {
    assertThat(analysis.columnAt(at("who\n")).get())
        .hasToString("spark_catalog.default.exam.studentId");
    assertThat(analysis.columnAt(at("top + 0.5")).isEmpty()).isTrue();
  }

  @Test
  void qualifiesAName() {
    assertThat(analysis.qualifiedNameAt(at("name,")).get()).isEqualTo("s.name");
    assertThat(analysis.qualifiedNameAt(at("city =")).get())
        .isEqualTo("spark_catalog.default.student.city");
  }

  @Test
  void keepsEachBlocksAggregatesWindowsAndSubqueriesApart() {
    assertThat(
            analysis
                .blocks()
                .map(
                    block ->
                        texts(block.aggregates())
                            + texts(block.windowFunctions())
                            + block.subqueries().size()))
        .containsExactly("[max(score)][]0", "[][rank() OVER (ORDER BY top)]1", "[avg(age)][]0");
  }

  @Test
  void givesTheRowTypeOfAFromItem() {
    assertThat(analysis.rowTypeAt(at("best ON")).get()).hasToString("struct<who:bigint,top:int>");
  }

  @Test
  void givesTheChainOfScopesOfAClause() {
    Scope inner = analysis.scopeAt(at("city =")).get();
    assertThat(inner.fields().map(field -> field.column().name()))
        .containsExactly("id", "name", "age", "city");
    assertThat(inner.namedQueries()).containsExactly("best");
    assertThat(inner.outer().get().fields().map(Field::qualifiedName))
        .contains("s.city", "best.top");
    assertThat(inner.outer().get().outer().isEmpty()).isTrue();
  }

  @Test
  void listsTablesAndViews() {
    Analysis throughView =
        PLANNER.analyze("SELECT * FROM adult JOIN exam ON id = studentId, adult b");
    assertThat(throughView.tables().map(table -> table.name().name()))
        .containsExactly("student", "exam");
    assertThat(throughView.views().map(view -> view.name().name())).containsExactly("adult");
  }

  @Test
  void answersForAQueryWithFaults() {
    Analysis broken = PLANNER.analyze("SELECT nmae, age FROM student");
    assertThat(broken.columnAt(13).get()).hasToString("spark_catalog.default.student.age");
    assertThat(broken.scopeAt(7).get().fields()).hasSize(4);
    assertThatThrownBy(broken::plan).isInstanceOf(SqlException.class);
  }

  private static int at(String text) {
    assertThat(SQL).contains(text);
    return SQL.indexOf(text);
  }

  private static String texts(Array<TypedSpan> parts) {
    return parts.map(part -> part.span().text()).mkString("[", ", ", "]");
  }
}
