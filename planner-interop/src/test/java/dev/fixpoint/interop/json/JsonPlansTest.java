package dev.fixpoint.interop.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.ScanSource;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.optimizer.Fingerprint;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.testkit.generate.WriteGenerator;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.write.TableWrite;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonPlansTest {
  private static final String DDL =
      "CREATE TABLE t (a INT NOT NULL, b STRING, xs ARRAY<DOUBLE>); CREATE TABLE u (a INT, d DATE)";
  private static final String SAMPLE =
      """
      MERGE INTO u USING (
        SELECT a, count(DISTINCT b) FILTER (WHERE b LIKE '%é_') AS n, rank() OVER (ORDER BY a DESC) AS r
        FROM t WHERE exists(xs, x -> x > 1.5) OR a IN (SELECT a FROM u) GROUP BY a LIMIT 10) s
      ON u.a = s.a
      WHEN MATCHED AND n > r THEN UPDATE SET d = DATE '2024-02-29'
      WHEN NOT MATCHED THEN INSERT (a) VALUES (CASE WHEN n > 0 THEN n END)""";

  private final Planner planner = plannerOf(DDL).build();
  private final JsonPlans json = JsonPlans.of(planner);

  private static Planner.Builder plannerOf(String ddl) {
    return Planner.builder().catalog(Catalogs.fromDdl(ddl));
  }

  private String jsonOf(String sql) {
    return json.write(planner.analyze(sql).plan());
  }

  private static void assertFails(JsonPlans reader, String text, String errorClass, String words) {
    assertThatThrownBy(() -> reader.read(text))
        .isInstanceOf(SqlException.class)
        .hasMessageContaining(errorClass)
        .hasMessageContaining(words);
  }

  @Test
  void theSampleOfVersionOneStillReads() throws IOException {
    Path sample = Path.of("src/test/resources/json/version-1.json");
    assertThat(Fingerprint.of(json.read(Files.readString(sample))))
        .isEqualTo(Fingerprint.of(planner.analyze(SAMPLE).plan()));
  }

  @Test
  void generatedPlansAndWritesComeBackEqual() {
    for (long seed = 0; seed < 1_500; seed++) {
      LogicalPlan plan =
          seed % 5 == 0
              ? WriteGenerator.standard().write(seed)
              : PlanGenerator.standard().sample(seed).withRows(seed);
      MemoryCatalog catalog = new MemoryCatalog();
      plan.forEachWithSubqueries(
          node -> {
            if (node instanceof Relation relation) {
              catalog.put(relation.table());
            } else if (node instanceof TableWrite write) {
              catalog.put(write.table());
            }
          });
      JsonPlans own = JsonPlans.of(Planner.builder().catalog(catalog).build());
      for (LogicalPlan each : List.of(plan, planner.optimize(plan))) {
        assertThat(own.read(own.write(each)))
            .as("seed %d", seed)
            .isEqualTo(each)
            .hasToString(each.toString());
      }
    }
  }

  /** The tables of answers call every built-in function. */
  @Test
  void everyFunctionIsBoundAgainUnderAnySettings() throws IOException {
    List<String> faults = new ArrayList<>();
    Set<String> routines = new HashSet<>();
    Settings lenient = Settings.DEFAULT.withAnsi(false).withZone(ZoneId.of("Europe/Oslo"));
    try (Stream<Path> tables = Files.list(Path.of("../planner-sql/src/test/resources/answers"))) {
      for (Path table : tables.toList()) {
        for (Settings settings : List.of(Settings.DEFAULT, lenient)) {
          Session session = Planner.builder().settings(settings).build().newSession();
          JsonPlans own = JsonPlans.of(session.planner());
          for (String line : Files.readAllLines(table)) {
            for (LogicalPlan plan : SharedPlansTest.plansOf(statementOf(line), session)) {
              plan.forEach(
                  node ->
                      node.expressions()
                          .flatMap(root -> root.collect(RoutineCall.class))
                          .forEach(call -> routines.add(call.id().name())));
              try {
                assertThat(own.read(own.write(plan))).isEqualTo(plan);
              } catch (SqlException | AssertionError e) {
                faults.add(line + settings + e.getMessage());
              }
            }
          }
        }
      }
    }
    assertThat(faults).isEmpty();
    assertThat(routines).hasSizeGreaterThan(300);
  }

  private static String statementOf(String line) {
    String text = line.replaceFirst("→.*", "");
    return text.matches("(SELECT|WITH|CREATE|INSERT) .*") ? text : "SELECT " + text;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version":1       | "version":2           | this release reads version 1
          fixpoint-plan     | other                 | the format is not
          "kind":"filter"   | "kind":"java.io.File" | no known kind
          "kind":"filter"   | "kind":"filter","x":1 | the field `x` is unknown
          "kind":"filter"   | "kind":"filter","kind":"sort" | Duplicate
          "id":0            | "id":7                | invalid
          "id":0            | "id":-1               | negative
          "value":5         | "value":"5"           | at $.plan.children[0].condition.arguments[1]
          "type":"boolean"  | "type":"int"          | is no routine
          "ids":[0,1,2]     | "ids":[0,0,2]         | invalid
          "plan":{          | "plan":[{             | not JSON
          """)
  void aDamagedPlanIsRefused(String part, String damage, String words) {
    assertFails(
        json,
        jsonOf("SELECT b FROM t WHERE a > 5").replace(part, damage),
        "INVALID_STORED_PLAN",
        words);
  }

  @Test
  void anyDamageGivesAPlanOrAClassifiedError() {
    String text = jsonOf(SAMPLE);
    List<MatchResult> values =
        Pattern.compile("(?<=:)(\"[^\"]*\"|\\d+|true)").matcher(text).results().toList();
    Random random = new Random(1);
    Set<String> outcomes = new TreeSet<>();
    for (int i = 0; i < 2_000; i++) {
      MatchResult old = values.get(random.nextInt(values.size()));
      String other = values.get(random.nextInt(values.size())).group();
      try {
        json.read(text.substring(0, old.start()) + other + text.substring(old.end())).explain();
        outcomes.add("read");
      } catch (SqlException e) {
        outcomes.add(e.errorClass());
      }
    }
    assertThat(outcomes).containsExactly("INVALID_STORED_PLAN", "STALE_PLAN", "read");
  }

  @Test
  void aChangedTableOrAMissingFunctionMakesAPlanStale() {
    String text = jsonOf("SELECT a FROM t");
    assertFails(
        JsonPlans.of(plannerOf(DDL.replace(" NOT NULL", "")).build()),
        text,
        "STALE_PLAN",
        "columns");
    assertFails(JsonPlans.of(Planner.builder().build()), text, "STALE_PLAN", "no table");

    Planner own =
        plannerOf(DDL)
            .function(
                ScalarFunction.named("abs")
                    .strict()
                    .overload(DataTypes.INT, DataTypes.INT, (Integer x) -> 7))
            .build();
    String call = JsonPlans.of(own).write(own.analyze("SELECT abs(-1)").plan());
    assertThat(own.run(JsonPlans.of(own).read(call)).head()).containsExactly(7);
    assertThat(own.run(JsonPlans.of(own).read(jsonOf("SELECT abs(-1)"))).head()).containsExactly(1);
    assertFails(json, call, "STALE_PLAN", "`abs`");
  }

  @Test
  void thePlannersLimitsHold() {
    String deep = jsonOf("SELECT a" + " + a".repeat(1_500) + " FROM t");
    assertThat(json.write(json.read(deep))).isEqualTo(deep);
    for (Limits limits :
        List.of(
            Limits.DEFAULT.withNesting(10),
            Limits.DEFAULT.withStatementLength(1_000),
            Limits.DEFAULT.withColumns(2))) {
      assertFails(
          JsonPlans.of(plannerOf(DDL).limits(limits).build()),
          deep,
          "LIMIT_EXCEEDED",
          "stored plan");
    }
    assertFails(json, "[".repeat(2_000_000), "LIMIT_EXCEEDED", "too deep");
    assertFails(json, deep.replace("\"id\":0", "\"id\":2000000000"), "LIMIT_EXCEEDED", "ids");
  }

  private record FirstRows(long count) implements ScanSource {
    @Override
    public Option<ScanSource> applyLimit(long rows, Array<SortOrder> order) {
      return Option.some(new FirstRows(rows));
    }
  }

  @Test
  void anEngineRegistersItsOwnClasses() {
    Table table =
        Table.of(TableName.of("t"), TableColumn.of("a", DataTypes.INT))
            .withHandle(new FirstRows(-1));
    Planner engine = Planner.builder().catalog(new MemoryCatalog().put(table)).build();
    LogicalPlan plan = engine.optimize(engine.analyze("SELECT a FROM t LIMIT 3").plan());
    JsonPlans registered =
        JsonPlans.of(engine)
            .withKind(
                "test.firstRows",
                FirstRows.class,
                (source, out) -> out.number("count", source.count()),
                in -> new FirstRows(in.number("count")));

    assertThat(registered.read(registered.write(plan))).isEqualTo(plan);
    assertThatThrownBy(() -> JsonPlans.of(engine).write(plan))
        .hasMessageContaining("FirstRows, which is not registered");
    assertFails(
        JsonPlans.of(engine), registered.write(plan), "INVALID_STORED_PLAN", "test.firstRows");
  }
}
