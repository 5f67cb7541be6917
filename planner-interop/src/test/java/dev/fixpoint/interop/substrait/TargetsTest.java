package dev.fixpoint.interop.substrait;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Message;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import io.substrait.proto.DdlRel;
import io.substrait.proto.Plan;
import io.substrait.proto.Rel;
import io.substrait.proto.UpdateRel;
import io.substrait.proto.WriteRel;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which fields and relations a plan has for each consumer and kind of statement. */
final class TargetsTest {
  private static final Planner PLANNER =
      Planner.builder()
          .catalog(Catalogs.fromDdl("CREATE TABLE t (a INT NOT NULL, b BIGINT, s STRING)"))
          .build();

  private static Plan write(String sql, SubstraitWriter.Target target) {
    return SubstraitWriter.of(PLANNER)
        .withTarget(target)
        .write(PLANNER.optimize(PLANNER.analyze(sql).plan()));
  }

  private static Rel rootOf(String sql) {
    return write(sql, SubstraitWriter.Target.CURRENT).getRelations(0).getRoot().getInput();
  }

  private static Stream<String> deprecatedIn(Message message) {
    return message.getAllFields().entrySet().stream()
        .flatMap(
            field -> {
              List<?> values =
                  field.getValue() instanceof List<?> several ? several : List.of(field.getValue());
              return Stream.concat(
                  field.getKey().getOptions().getDeprecated()
                      ? Stream.of(field.getKey().getName())
                      : Stream.empty(),
                  values.stream()
                      .filter(Message.class::isInstance)
                      .flatMap(value -> deprecatedIn((Message) value)));
            });
  }

  @Test
  void noDeprecatedFieldIsWrittenByDefault() {
    Session session = Samples.session();
    for (var query : session.execute(Samples.read("queries.sql"))) {
      assertThat(deprecatedIn(SubstraitWriter.of(session.planner()).write(query.optimized())))
          .isEmpty();
    }
    Rel limited = rootOf("SELECT * FROM VALUES (1), (2) LIMIT 1 OFFSET 1");
    assertThat(limited.getFetch().getCountExpr().getLiteral().getI64()).isEqualTo(1);
    assertThat(limited.getFetch().getOffsetExpr().getLiteral().getI64()).isEqualTo(1);
    assertThat(limited.getFetch().getInput().getRead().getVirtualTable().getExpressionsCount())
        .isEqualTo(2);
    assertThat(rootOf("SELECT * FROM t OFFSET 1").getFetch().hasCountExpr()).isFalse();
  }

  @Test
  void olderConsumersGetTheFieldsThatTheyRead() {
    assertThat(
            deprecatedIn(
                write(
                    "SELECT * FROM VALUES (1), (2) LIMIT 1 OFFSET 1",
                    SubstraitWriter.Target.DATAFUSION_44)))
        .containsExactlyInAnyOrder("values", "count", "offset");
  }

  @Test
  @Tag("engines")
  void dataFusionGetsItsSumsOverGroupingSetsRight(@TempDir Path folder) throws Exception {
    try (DataFusion engine = new DataFusion(folder);
        Connection duckDb = TestDatabase.DUCKDB.open()) {
      TestDatabase.execute(
          duckDb,
          "CREATE TABLE t AS FROM (VALUES (1, 10::BIGINT, 'x'), (1, 20, NULL), (2, NULL, 'x')) v(a, b, s)");
      engine.copyTablesOf(duckDb);
      for (String query :
          List.of(
              "SELECT a, s, sum(b) AS total, grouping(s) AS g FROM t GROUP BY ROLLUP (a, s)",
              "SELECT a, count(*) AS n FROM t GROUP BY CUBE (a, s)",
              "SELECT * FROM (VALUES (1), (2), (3)) v(n) ORDER BY n LIMIT 1 OFFSET 1")) {
        assertThat(engine.run(write(query, SubstraitWriter.Target.DATAFUSION_44), duckDb).sorted())
            .isEqualTo(Answer.of(duckDb, query).sorted());
      }
    }
  }

  @Test
  void writesBecomeTheirRelations() throws IOException {
    WriteRel insert = rootOf("INSERT INTO t (b, a) SELECT a, b FROM t").getWrite();
    assertThat(insert.getOp()).isEqualTo(WriteRel.WriteOp.WRITE_OP_INSERT);
    assertThat(insert.getNamedTable().getNamesList()).containsExactly("t");
    assertThat(insert.getTableSchema().getNamesList()).containsExactly("a", "b", "s");
    assertThat(rootOf("DELETE FROM t WHERE a > 1").getWrite().getInput().hasFilter()).isTrue();
    assertThat(rootOf("CREATE TABLE IF NOT EXISTS u AS SELECT a FROM t").getWrite().getCreateMode())
        .isEqualTo(WriteRel.CreateMode.CREATE_MODE_IGNORE_IF_EXISTS);
    assertThat(rootOf("CREATE OR REPLACE VIEW v AS SELECT a FROM t").getDdl().getOp())
        .isEqualTo(DdlRel.DdlOp.DDL_OP_CREATE_OR_REPLACE);
    UpdateRel update = rootOf("UPDATE t SET b = a WHERE s = 'x'").getUpdate();
    assertThat(update.getTransformationsList())
        .extracting(UpdateRel.TransformExpression::getColumnTarget)
        .containsExactly(1);
    assertThat(
            update
                .getTransformations(0)
                .getTransformation()
                .getCast()
                .getInput()
                .getSelection()
                .getDirectReference()
                .getStructField()
                .getField())
        .isZero();
    assertThat(
            Isthmus.read(write("INSERT INTO t VALUES (1, 2, 'x')", SubstraitWriter.Target.CURRENT))
                .getRoots())
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT OVERWRITE t TABLE t",
        "MERGE INTO t USING t u ON t.a = u.a WHEN MATCHED THEN DELETE",
        "CREATE TEMPORARY VIEW v AS TABLE t"
      })
  void aWriteThatSubstraitCannotSayIsRefused(String sql) {
    assertThatThrownBy(() -> rootOf(sql)).hasMessageContaining("UNSUPPORTED_FEATURE");
  }

  @Test
  void aNestOfRepeatedArgumentsIsRefusedWithoutBeingWalked() {
    String nest = "nullif(".repeat(60) + "s" + ", 'x')".repeat(60);
    assertThatThrownBy(() -> rootOf("SELECT " + nest + " AS r FROM t"))
        .hasMessageContaining("LIMIT_EXCEEDED");
  }

  @Test
  void writingStopsAtTheDeadline() {
    LogicalPlan plan = PLANNER.analyze("TABLE t").plan();
    assertThatThrownBy(() -> SubstraitWriter.of(PLANNER).write(plan, Deadline.after(Duration.ZERO)))
        .hasMessageContaining("CANCELLED");
  }
}
