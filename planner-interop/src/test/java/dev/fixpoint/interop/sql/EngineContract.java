package dev.fixpoint.interop.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.run.PossibleResults;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Values;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold of a dialect on its real engine. The interpreter says what is right. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class EngineContract {
  private static final List<String> HOSTILE =
      List.of(
          "a b",
          "Mixed",
          "select",
          "it's",
          "q\"q",
          "t`t",
          "back\\slash\\",
          "a.b",
          "$1",
          "{x}",
          "?",
          "--",
          "/*",
          "x;y",
          "line\nbreak",
          "😀üï", // DuckDB 1.5 fails on a character that spans the eighth and ninth byte.
          "1",
          "_v1",
          "%s",
          "\\'");

  final Session session = Fixture.session();
  Engine engine;

  abstract Engine open() throws Exception;

  /** The dialect's own table of spellings. */
  abstract Dialect spelled();

  abstract int randomPlans();

  int failingRowsTried() {
    return 6;
  }

  /** A query for all the engine's keywords. */
  abstract String keywords();

  @BeforeAll
  void start() throws Exception {
    engine = open();
    Fixture.tables(session).forEach(engine::load);
  }

  @AfterAll
  void stop() {
    if (engine != null) {
      engine.close();
    }
  }

  /** No value may differ. What is refused, or differs in its errors, is on record. */
  @Test
  void expressionsKeepTheirMeaning() throws IOException {
    StringBuilder gaps = new StringBuilder();
    List<String> wrong = new ArrayList<>();
    for (String expression :
        ExpressionCheck.notPassingTogether(session, engine, Resources.cases("expressions.txt"))) {
      ExpressionCheck check =
          new ExpressionCheck(session, engine, expression, failingRowsTried()).run();
      check.gaps().forEach(gap -> gaps.append(expression).append("  -- ").append(gap).append('\n'));
      check.wrong().stream().limit(2).forEach(row -> wrong.add(expression + ": " + row));
    }
    Resources.assertRecorded("gaps-" + engine.dialect() + ".txt", gaps.toString());
    assertThat(wrong).isEmpty();
  }

  @Test
  void expressionsKeepTheirMeaningUnderOtherSettings() throws IOException {
    Session other = Fixture.session();
    other.execute(
"""
SET TIME ZONE 'America/Los_Angeles';
SET spark.sql.ansi.enabled = false;
SET spark.sql.mapKeyDedupPolicy = LAST_WIN""");
    StringBuilder gaps = new StringBuilder();
    List<String> wrong = new ArrayList<>();
    for (String expression :
        ExpressionCheck.notPassingTogether(other, engine, Resources.cases("settings.txt"))) {
      ExpressionCheck check =
          new ExpressionCheck(other, engine, expression, failingRowsTried()).run();
      check.gaps().forEach(gap -> gaps.append(expression).append("  -- ").append(gap).append('\n'));
      check.wrong().stream().limit(2).forEach(row -> wrong.add(expression + ": " + row));
    }
    Resources.assertRecorded("settings-gaps-" + engine.dialect() + ".txt", gaps.toString());
    assertThat(wrong).isEmpty();

    LogicalPlan sums =
        other
            .execute("SELECT b, sum(k), sum(DISTINCT k), sum(i) FROM v GROUP BY b")
            .head()
            .analyzed();
    TextRows rows = TextRows.of(sums);
    assertThat(
            rows.sameInAnyOrder(
                engine.run(sums).rows(), other.planner().run(sums).map(rows::text).asJava()))
        .isTrue();
  }

  @Test
  void everySpellingIsTried() {
    Set<String> tried = new TreeSet<>();
    List<String> queries = new ArrayList<>(Resources.cases("queries.txt"));
    Resources.cases("expressions.txt").forEach(each -> queries.add("SELECT " + each + " FROM v"));
    for (String query : queries) {
      LogicalPlan plan = session.execute(query).head().analyzed();
      plan.forEachWithSubqueries(
          node ->
              node.expressions().forEach(root -> root.forEach(each -> tried.add(routineOf(each)))));
    }
    assertThat(spelled().spellings().names())
        .filteredOn(name -> !Character.isUpperCase(name.charAt(0)))
        .filteredOn(name -> !tried.contains(name))
        .filteredOn(name -> !List.of("store", "not_null_violation").contains(name))
        .isEmpty();
  }

  private static String routineOf(Expression expression) {
    Expression function = expression instanceof WindowCall call ? call.function() : expression;
    if (function instanceof AggregateCall call) {
      return call.routine().name();
    } else if (function instanceof WindowOnlyCall call) {
      return call.routine().name();
    } else if (function instanceof GeneratorCall call) {
      return call.name();
    }
    return function instanceof Call call ? call.routine().name() : "";
  }

  /** A query ends in a comment that names the dialects which refuse it, if there are any. */
  @TestFactory
  Stream<DynamicTest> queriesKeepTheirRows() {
    return Resources.cases("queries.txt").stream()
        .map(
            sql ->
                dynamicTest(
                    sql,
                    () -> {
                      var query = session.execute(sql).head();
                      boolean isRefused =
                          sql.matches(".*-- refused:.*\\b" + engine.dialect() + "\\b.*");
                      assertThat(isWritten(query.analyzed()))
                          .as("is written")
                          .isEqualTo(!isRefused);
                      if (!isRefused) {
                        assertSameRows(query.analyzed());
                        if (!engine
                            .dialect()
                            .write(query.optimized())
                            .equals(engine.dialect().write(query.analyzed()))) {
                          assertSameRows(query.optimized());
                        }
                      }
                    }));
  }

  @Test
  void randomPlansKeepTheirRows() {
    int from = Integer.getInteger("fixpoint.seed", 0);
    int plans = Integer.getInteger("fixpoint.plans", randomPlans());
    int compared = 0;
    List<String> rejected = new ArrayList<>();
    for (int seed = from; seed < from + plans; seed++) {
      LogicalPlan plan = PlanGenerator.standard().sample(seed).withRows(seed);
      if (plan.isDeterministic()
          && !plan.contains(Trait.KNOWN_AT_RUN_TIME)
          && new PossibleResults(plan).neverFails()
          && isWritten(plan)
          && PlanTables.of(plan).forAll(this::canLoad)) {
        PlanTables.of(plan).forEach(engine::load);
        for (LogicalPlan each : List.of(plan, session.planner().optimize(plan))) {
          try {
            if (new PossibleResults(each).neverFails() && isWritten(each)) {
              assertSameRows(each);
              compared++;
            }
          } catch (Engine.Failure failure) {
            // An engine may evaluate more than the interpreter, and has limits of its own.
            rejected.add(failure.getMessage());
          } catch (AssertionError e) {
            throw new AssertionError("seed " + seed + ":\n" + each.explain(), e);
          }
        }
      }
    }
    Fixture.tables(session).forEach(engine::load);
    assertThat(compared).isGreaterThan(plans);
    assertThat(rejected).hasSizeLessThanOrEqualTo(compared / 30);
  }

  @Test
  void anyTextStaysText() {
    for (String name : HOSTILE) {
      String quoted = "`" + name.replace("`", "``") + "`";
      String literal = "'" + name.replace("\\", "\\\\").replace("'", "\\'") + "'";
      engine.load(
          Table.of(TableName.of(name), TableColumn.of(name, DataTypes.STRING))
              .withRows(List.of(List.of(name))));
      session.execute("CREATE TABLE " + quoted + " AS SELECT " + literal + " AS " + quoted);
      assertSameRows(
          "WITH N AS (SELECT N FROM N ORDER BY N LIMIT 2) SELECT N, L || N AS c FROM N WHERE N = L ORDER BY N"
              .replaceAll("\\bN\\b", "\1")
              .replaceAll("\\bL\\b", "\2")
              .replace("\1", quoted)
              .replace("\2", literal));
    }
    assertSameRows(
        "SELECT '$' || '{env:HOME}' AS a, '$1' || name AS b, '\\t\\r\\n' AS c FROM dept");
  }

  @Test
  void everyKeywordCanBeAName() {
    Array<String> words =
        Array.ofAll(engine.run(keywords(), Array.of(DataTypes.STRING)).rows())
            .map(row -> row.get(0).toLowerCase(Locale.ROOT))
            .distinct();
    assertThat(words.size()).isGreaterThan(300);
    String names = words.map(word -> "`" + word + "`").mkString(", ");
    Table table =
        session
            .execute(
                "CREATE TABLE words AS SELECT "
                    + words.zipWithIndex((word, i) -> i + " AS `" + word + "`").mkString(", ")
                    + "; TABLE words")
            .head()
            .analyzed()
            .collect(Relation.class)
            .head()
            .table();
    engine.load(table);
    assertSameRows(
        "SELECT "
            + names
            + " FROM (SELECT "
            + names
            + " FROM words LIMIT 1) WHERE `zone` >= 0 ORDER BY "
            + names);
    assertSameRows(
        words.map(word -> "`" + word + "` AS (SELECT 1 AS one)").mkString("WITH ", ", ", " ")
            + words.map(word -> "SELECT one FROM `" + word + "`").mkString(" UNION ALL "));
  }

  private boolean canLoad(Table table) {
    return isWritten(Values.empty(Relation.of(table, new ColumnIds(0)).output()));
  }

  private boolean isWritten(LogicalPlan plan) {
    try {
      return !engine.dialect().write(plan).isEmpty();
    } catch (SqlException e) {
      assertThat(e.errorClass()).as(e.getMessage()).isEqualTo("UNSUPPORTED_FEATURE");
      return false;
    }
  }

  void assertSameRows(String sql) {
    var query = session.execute(sql).head();
    assertSameRows(query.analyzed());
    assertSameRows(query.optimized());
  }

  private void assertSameRows(LogicalPlan plan) {
    Engine.Answer answer = engine.run(plan);
    TextRows rows = TextRows.of(plan);
    PossibleResults possible = new PossibleResults(plan);
    List<List<String>> interpreted = session.planner().run(plan).map(rows::text).asJava();
    // Where the results are too many to list, only the interpreter's own is known to be right.
    boolean fits =
        plan.isDeterministic() && possible.neverFails()
            ? !possible.noneIs(result -> rows.fit(answer.rows(), result))
            : rows.sameInAnyOrder(answer.rows(), interpreted);
    assertThat(fits)
        .withFailMessage(
            () ->
                engine.dialect().write(plan)
                    + "\ngives "
                    + answer.rows()
                    + "\n  not "
                    + interpreted)
        .isTrue();
    plan.output()
        .forEachWithIndex(
            (column, i) ->
                assertThat(answer.names().get(i)).isEqualTo(expectedName(column.name())));
    assertThat(answer.names()).hasSize(plan.output().size());
  }

  /** What the engine calls a column of the result. */
  String expectedName(String name) {
    return name;
  }

  /** If the condition moved below the window, the rows that are left would be numbered anew. */
  @Test
  void aRandomConditionStaysAboveAWindow() {
    LogicalPlan plan =
        session
            .execute(
                "SELECT count(*) > 0 AND min(total) = "
                    + Fixture.ROWS
                    + " AS kept FROM (SELECT count(*) OVER (PARTITION BY id < 0) AS total FROM v) WHERE rand() < 0.5")
            .head()
            .optimized();
    assertThat(engine.run(plan).rows()).containsExactly(List.of("true"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT (a + 5) + (b + 10) AS r FROM (SELECT 2147483640 AS a, -9 - id AS b FROM emp UNION ALL SELECT id, id FROM emp LIMIT 99)",
        "SELECT v.id FROM v JOIN emp ON v.n = emp.id WHERE 10 / v.n > 1",
        "SELECT id FROM v WHERE n IN (SELECT id FROM emp) AND 10 / n > 1",
        "SELECT n FROM v GROUP BY n HAVING min(abs(n)) > 0 AND 10 / n > 1",
        "SELECT q FROM (SELECT id, 10 / n AS q FROM v WHERE abs(n) + abs(n % 5) + abs(n % 7) > 0 ORDER BY id) WHERE q > 1"
      })
  void strictSqlLetsTheEngineAddNoError(String query) {
    Planner strict = Planner.builder().strict(true).build();
    LogicalPlan plan = strict.optimize(session.execute(query).head().analyzed());
    TextRows rows = TextRows.of(plan);
    String sql = engine.dialect().strict().write(plan);
    assertThat(
            rows.sameInAnyOrder(
                engine.run(sql, plan.output().map(Column::type)).rows(),
                strict.run(plan).map(rows::text).asJava()))
        .as(sql)
        .isTrue();
  }
}
