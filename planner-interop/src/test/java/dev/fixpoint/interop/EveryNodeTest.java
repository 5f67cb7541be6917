package dev.fixpoint.interop;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.FieldPath;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.ScanSource;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.interop.json.JsonPlans;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.interop.substrait.SubstraitWriter;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Hint;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.ParameterizedLimit;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Repartition;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.scan.Scan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.testkit.generate.WriteGenerator;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.write.CreateTableAs;
import dev.fixpoint.write.CreateView;
import dev.fixpoint.write.Delete;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.InsertIntoDirectory;
import dev.fixpoint.write.Merge;
import dev.fixpoint.write.MultiInsert;
import dev.fixpoint.write.Update;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Takes each built-in node class through each part that must know it. A part treats a node that it
 * does not know as an engine's, which is safe and silent, so each stage asks for more than that.
 * The classes are found in the sources: a new one fails here until it has a statement.
 */
class EveryNodeTest {
  private enum Stage {
    FACTS,
    ESTIMATES,
    PRUNING,
    SQL,
    SUBSTRAIT,
    JSON,
    INTERPRETER,
    KIT
  }

  private static final String FEW = "(SELECT * FROM t LIMIT 40)";

  /**
   * Each gives a bounded number of rows with a NOT NULL column {@code a}, and needs no {@code
   * spare}.
   */
  private static final Map<Class<?>, String> STATEMENTS =
      Map.ofEntries(
          entry(Relation.class, "SELECT a FROM t"),
          entry(Scan.class, "SELECT a FROM files"),
          entry(Values.class, "SELECT a FROM VALUES (1, 2), (3, 4) v(a, spare)"),
          entry(Project.class, "SELECT a FROM " + FEW),
          entry(Filter.class, "SELECT a FROM " + FEW + " WHERE b < 2"),
          entry(Sort.class, "SELECT a FROM (SELECT * FROM " + FEW + " ORDER BY b)"),
          entry(Limit.class, "SELECT a FROM " + FEW),
          entry(ParameterizedLimit.class, "SELECT a FROM (SELECT * FROM " + FEW + " LIMIT :n)"),
          entry(SubqueryAlias.class, "SELECT a FROM " + FEW + " s"),
          entry(Barrier.class, "SELECT a FROM guarded"),
          entry(Hint.class, "SELECT a FROM (SELECT /*+ REPARTITION(2) */ * FROM " + FEW + ")"),
          entry(Repartition.class, "SELECT a FROM (SELECT * FROM " + FEW + " DISTRIBUTE BY b)"),
          entry(Distinct.class, "SELECT DISTINCT a FROM " + FEW),
          entry(Generate.class, "SELECT a FROM " + FEW + " LATERAL VIEW explode(array(a, b)) AS e"),
          entry(
              Aggregate.class, "SELECT a FROM (SELECT a, max(spare) FROM " + FEW + " GROUP BY a)"),
          entry(
              GroupingSets.class,
              "SELECT a FROM (SELECT a, max(spare) FROM " + FEW + " GROUP BY a, ROLLUP(b))"),
          entry(
              Window.class,
              "SELECT a, r FROM (SELECT *, rank() OVER (ORDER BY b) r FROM " + FEW + ")"),
          entry(Join.class, "SELECT x.a FROM " + FEW + " x JOIN " + FEW + " y ON x.a = y.a"),
          entry(LateralJoin.class, "SELECT a FROM " + FEW + ", LATERAL (SELECT b + 1)"),
          entry(Union.class, "SELECT a FROM (" + FEW + " UNION ALL " + FEW + ")"),
          entry(SetOperation.class, "SELECT a FROM " + FEW + " INTERSECT SELECT a FROM " + FEW),
          entry(With.class, "WITH c AS " + FEW + " SELECT a FROM c"),
          entry(CteRef.class, "WITH c AS " + FEW + " SELECT a FROM c"),
          entry(
              RecursiveUnion.class,
              "WITH RECURSIVE c(a) AS (SELECT 1 UNION ALL SELECT a + 1 FROM c WHERE a < 9) TABLE c"),
          entry(
              RecursiveRef.class,
              "WITH RECURSIVE c(a) AS (SELECT 1 UNION ALL SELECT a + 1 FROM c WHERE a < 9) TABLE c"),
          entry(Insert.class, "INSERT INTO u SELECT a FROM " + FEW),
          entry(Update.class, "UPDATE u SET a = (SELECT max(a) FROM " + FEW + ")"),
          entry(Delete.class, "DELETE FROM u WHERE a IN (SELECT a FROM " + FEW + ")"),
          entry(
              Merge.class,
              "MERGE INTO u USING " + FEW + " s ON u.a = s.a WHEN MATCHED THEN DELETE"),
          entry(
              MultiInsert.class, "FROM " + FEW + " INSERT INTO u SELECT a INSERT INTO w SELECT b"),
          entry(
              InsertIntoDirectory.class,
              "INSERT OVERWRITE DIRECTORY 'out' USING csv SELECT a FROM " + FEW),
          entry(CreateTableAs.class, "CREATE TABLE n AS SELECT a FROM " + FEW),
          entry(CreateView.class, "CREATE VIEW n AS SELECT a FROM " + FEW));

  /** The stages that a node does not pass. One that starts to pass must be taken off this list. */
  private static final Map<Class<?>, Set<Stage>> GAPS =
      Map.ofEntries(
          // Facts are derived node by node, and a reference does not hold its definition.
          entry(With.class, Set.of(Stage.FACTS)),
          entry(CteRef.class, Set.of(Stage.FACTS)),
          entry(RecursiveUnion.class, Set.of(Stage.FACTS, Stage.SUBSTRAIT)),
          entry(RecursiveRef.class, Set.of(Stage.FACTS, Stage.SUBSTRAIT)),
          entry(LateralJoin.class, Set.of(Stage.SUBSTRAIT)),
          entry(Generate.class, Set.of(Stage.SUBSTRAIT)),
          entry(Values.class, Set.of(Stage.PRUNING)),
          // It needs a source, so ScanRulesTest generates its plans.
          entry(Scan.class, Set.of(Stage.KIT)),
          entry(ParameterizedLimit.class, Set.of(Stage.SUBSTRAIT, Stage.INTERPRETER, Stage.KIT)),
          entry(Merge.class, Set.of(Stage.SUBSTRAIT)),
          entry(MultiInsert.class, Set.of(Stage.SUBSTRAIT, Stage.KIT)),
          entry(InsertIntoDirectory.class, Set.of(Stage.SUBSTRAIT, Stage.KIT)),
          entry(CreateTableAs.class, Set.of(Stage.KIT)),
          entry(CreateView.class, Set.of(Stage.INTERPRETER, Stage.KIT)));

  private record AnyFields(int count) implements ScanSource {
    @Override
    public Option<ScanSource> applyProjection(Array<FieldPath> paths) {
      return Option.some(new AnyFields(paths.size()));
    }
  }

  private final Planner planner =
      Planner.builder().catalog(catalog()).accessControl(access -> true).build();
  private final Set<Class<?>> generated = new HashSet<>();

  private static Catalog catalog() {
    TableColumn key = TableColumn.of("a", DataTypes.INT);
    Table t =
        Table.of(TableName.of("t"), key.notNull(), key.withName("b"), key.withName("spare"))
            .withRows(Array.range(0, 50).map(i -> List.<Object>of(i, i % 4, i)))
            .withStatistics(TableStatistics.ofRows(50));
    Table u = Table.of(TableName.of("u"), key).withRows(List.of(List.<Object>of(1)));
    return new MemoryCatalog()
        .put(t)
        .put(t.withName(TableName.of("files")).withHandle(new AnyFields(3)))
        .put(u)
        .put(u.withName(TableName.of("w")))
        .put(View.of(TableName.of("guarded"), "SELECT * FROM " + FEW + " WHERE b < 3"));
  }

  @TestFactory
  Stream<DynamicTest> eachNodeClassPassesEachStage() throws Exception {
    List<Class<?>> classes = nodeClasses();
    assertThat(STATEMENTS.keySet()).containsExactlyInAnyOrderElementsOf(classes);
    for (long seed = 0; seed < 2_000; seed++) {
      LogicalPlan plan =
          seed % 10 == 0
              ? WriteGenerator.standard().write(seed)
              : PlanGenerator.standard().sample(seed).plan();
      plan.forEachWithSubqueries(node -> generated.add(node.getClass()));
    }
    return classes.stream()
        .flatMap(
            kind ->
                Stream.of(Stage.values())
                    .map(
                        stage ->
                            dynamicTest(
                                kind.getSimpleName() + " " + stage, () -> expect(kind, stage))));
  }

  private static List<Class<?>> nodeClasses() throws IOException, ClassNotFoundException {
    Path sources = Path.of("../planner-core/src/main/java");
    List<Class<?>> classes = new ArrayList<>();
    try (Stream<Path> files = Files.walk(sources)) {
      for (Path file :
          files
              .filter(each -> each.getFileName().toString().matches("[A-Z]\\w*\\.java"))
              .toList()) {
        String name =
            sources.relativize(file).toString().replace(".java", "").replaceAll("\\W", ".");
        Class<?> found = Class.forName(name, false, LogicalPlan.class.getClassLoader());
        if (LogicalPlan.class.isAssignableFrom(found)
            && !Modifier.isAbstract(found.getModifiers())
            && !name.contains(".unresolved.")) {
          classes.add(found);
        }
      }
    }
    return classes;
  }

  private void expect(Class<?> kind, Stage stage) {
    LogicalPlan analyzed = planner.describe(STATEMENTS.get(kind)).plan();
    LogicalPlan plan = kind == Scan.class ? planner.optimize(analyzed) : analyzed;
    LogicalPlan node = (LogicalPlan) plan.collect(kind).head();
    if (GAPS.getOrDefault(kind, Set.of()).contains(stage)) {
      assertThat(catchThrowable(() -> check(stage, node, plan))).as("the listed gap").isNotNull();
    } else {
      check(stage, node, plan);
    }
  }

  private void check(Stage stage, LogicalPlan node, LogicalPlan plan) {
    switch (stage) {
      case FACTS -> checkFacts(node, plan);
      case ESTIMATES -> checkEstimate(node, plan);
      case PRUNING ->
          assertThat(pruned(plan).explain().lines().filter(line -> !line.contains("Relation ")))
              .noneMatch(line -> line.contains("spare"));
      case SQL ->
          assertThat(SqlDialect.spark().writeWithParameters(plan).sql().split(";\n", -1))
              .allMatch(sql -> planner.describe(sql).isValid());
      case SUBSTRAIT ->
          assertThat(SubstraitWriter.of(planner).write(plan).getRelationsCount()).isPositive();
      case JSON -> {
        JsonPlans json =
            JsonPlans.of(planner)
                .withKind(
                    "test.anyFields",
                    AnyFields.class,
                    (source, out) -> out.number("count", source.count()),
                    in -> new AnyFields((int) in.number("count")));
        assertThat(json.read(json.write(plan))).isEqualTo(plan);
      }
      case INTERPRETER ->
          assertThat(outcome(plan))
              .isNotEmpty()
              .containsExactlyInAnyOrderElementsOf(outcome(planner.optimize(plan)));
      case KIT -> assertThat(generated).contains(node.getClass());
    }
  }

  /** A write has no rows, so nothing must be claimed of any. */
  private static void checkFacts(LogicalPlan node, LogicalPlan plan) {
    PlanFacts facts = new PlanFacts();
    facts.notNull(plan);
    assertThat(facts.notNull(node).isEmpty())
        .as("no column is known to be NOT NULL")
        .isEqualTo(node.contains(Trait.WRITE));
  }

  private void checkEstimate(LogicalPlan node, LogicalPlan plan) {
    double estimate = planner.estimates(plan).rows(node);
    if (node.contains(Trait.WRITE)
        || plan.contains(Trait.RECURSIVE_UNION)
        || node instanceof ParameterizedLimit) {
      // There are no rows to count, or nothing in the plan says how many.
      assertThat(estimate).isNotNegative().isFinite();
    } else {
      double rows = Interpreter.create().countRows(plan).applyAsLong(node);
      assertThat(estimate).isBetween(rows / 10, rows * 10);
    }
  }

  private LogicalPlan pruned(LogicalPlan plan) {
    Rule pruning =
        planner
            .optimizer()
            .batches()
            .flatMap(Batch::rules)
            .find(rule -> rule.name().equals("ColumnPruning"))
            .get();
    return ((PlanPass) pruning).apply(plan, new RuleContext(plan, false, Deadline.NONE));
  }

  private List<String> outcome(LogicalPlan plan) {
    return (plan.contains(Trait.WRITE)
            ? Interpreter.create()
                .changesOf(plan)
                .map(change -> change.removed() + " " + change.added())
            : planner.run(plan).map(String::valueOf))
        .asJava();
  }
}
