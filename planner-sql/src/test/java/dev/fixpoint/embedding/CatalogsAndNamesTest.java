package dev.fixpoint.embedding;

import static dev.fixpoint.embedding.School.faults;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.build.PlanBuilder;
import dev.fixpoint.build.Terms;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataTypes;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogsAndNamesTest {
  private static final Object TABLE_HANDLE = new Object();
  private static final Object COLUMN_HANDLE = new Object();

  private final List<String> asked = new ArrayList<>();

  private final Catalog lake =
      new Catalog() {
        @Override
        public String name() {
          return "lake";
        }

        @Override
        public Option<CatalogEntry> lookup(String schema, String name, boolean caseSensitive) {
          asked.add(schema + "." + name);
          if (name.equals("recent")) {
            return Option.some(
                View.of(new TableName("lake", "web", name), "SELECT url FROM visit"));
          }
          Table visit =
              Table.of(
                      new TableName("lake", "web", "visit"),
                      TableColumn.of("url", DataTypes.STRING).withHandle(COLUMN_HANDLE),
                      TableColumn.of("place", DataTypes.unsupported("geometry")))
                  .withHandle(TABLE_HANDLE)
                  .withProperty("format", "parquet");
          return Option.when(schema.equals("web") && name.equalsIgnoreCase("visit"), visit);
        }
      };

  private final Planner planner = School.builder().catalog(lake).build();

  @Test
  void completesNamesFromTheDefaultsOfEachCall() {
    QueryContext inLake = QueryContext.DEFAULT.withDefaults("lake", "web");
    assertThat(
            faults(
                planner.analyze(
                    "SELECT lake.web.visit.url, name FROM visit, spark_catalog.default.student",
                    inLake)))
        .isEmpty();
    assertThat(faults(planner.analyze("SELECT 1 FROM visit")))
        .containsExactly("TABLE_OR_VIEW_NOT_FOUND visit");
  }

  @Test
  void analyzesAViewInItsOwnDatabase() {
    assertThat(planner.analyze("SELECT * FROM lake.web.recent").tables().single().name())
        .hasToString("lake.web.visit");
  }

  @Test
  void asksACatalogLazilyAndOnceForEachTable() {
    planner.analyze("SELECT 1 FROM student");
    assertThat(asked).isEmpty();
    planner.analyze("SELECT 1 FROM lake.web.visit a, lake.web.VISIT b, lake.web.recent").plan();
    assertThat(asked).containsExactly("web.visit", "web.recent");
  }

  @Test
  void handlesAndPropertiesSurviveOptimization() {
    LogicalPlan plan =
        planner.optimize(
            planner
                .analyze(
                    "WITH v AS (SELECT url FROM lake.web.visit) SELECT * FROM v WHERE url > 'a'")
                .plan());
    Relation scan = plan.collect(Relation.class).single();
    assertThat(scan.table().handle().get()).isSameAs(TABLE_HANDLE);
    assertThat(scan.table().properties()).containsEntry("format", "parquet");
    assertThat(scan.sourceOf(scan.output().head()).handle().get()).isSameAs(COLUMN_HANDLE);
  }

  @Test
  void aColumnOfAnUnknownTypeFailsOnlyTheQueriesThatUseIt() {
    assertThat(faults(planner.analyze("SELECT url FROM lake.web.visit"))).isEmpty();
    assertThat(faults(planner.analyze("SELECT place FROM lake.web.visit")))
        .containsExactly("UNSUPPORTED_FEATURE place");
    assertThat(faults(planner.analyze("SELECT * FROM lake.web.visit")))
        .containsExactly("UNSUPPORTED_FEATURE *");
  }

  @Test
  void caseSensitivityIsASetting() {
    Planner exact = School.builder().caseSensitive(true).build();
    assertThat(faults(planner.analyze("SELECT S.NAME FROM STUDENT s"))).isEmpty();
    assertThat(faults(exact.analyze("SELECT NAME, S.age FROM student s")))
        .containsExactly("UNRESOLVED_COLUMN NAME", "UNRESOLVED_COLUMN S.age");
    assertThat(School.rows(exact, "SELECT A FROM (SELECT 1 AS a, 2 AS A)")).isEqualTo("[2]");
  }

  @Test
  void aBuiltPlanCanMeetItself() {
    PlanBuilder students = PlanBuilder.from(planner.analyze("SELECT id FROM student").plan());
    Expression older = Terms.call("<", Terms.column("a", "id"), Terms.column("b", "id"));
    Analysis joined =
        planner.analyze(students.as("a").join(JoinType.INNER, students.as("b"), older).build());
    assertThat(PlanInvariants.violations(joined.plan())).isEmpty();
    assertThat(School.rows(planner, joined)).isEqualTo("[1, 2]");
    assertThat(
            PlanInvariants.violations(
                planner
                    .analyze(students.unionAll(students).filter(Terms.exists(students)).build())
                    .plan()))
        .isEmpty();
  }

  @Test
  void viewsOnViewsDoNotGrowExponentially() {
    MemoryCatalog views =
        new MemoryCatalog().put(View.of(TableName.of("v0"), "SELECT id FROM student"));
    for (int i = 1; i <= 60; i++) {
      views.put(
          View.of(
              TableName.of("v" + i),
              "SELECT a.id FROM v%d a JOIN v%d b ON a.id = b.id".formatted(i - 1, i - 1)));
    }
    Planner layered = School.builder().catalog(views).build();
    Analysis analysis = layered.analyze("SELECT sum(id) FROM v60");
    assertThat(PlanInvariants.violations(analysis.plan())).isEmpty();
    assertThat(School.rows(layered, analysis)).isEqualTo("[3]");
  }
}
