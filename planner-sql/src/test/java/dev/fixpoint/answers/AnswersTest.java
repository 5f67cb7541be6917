package dev.fixpoint.answers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs every {@link AnswerTable}, both as analyzed and as optimized. */
class AnswersTest {
  private final Planner planner = Planner.builder().build();

  @TestFactory
  Stream<DynamicContainer> tables() {
    return AnswerTable.all().stream()
        .map(
            table -> {
              Session session = table.open(planner);
              return DynamicContainer.dynamicContainer(
                  table.name(),
                  table.entries().stream()
                      .map(
                          entry ->
                              DynamicTest.dynamicTest(
                                  entry.written(), () -> check(entry, session))));
            });
  }

  @Test
  void everyBuiltInFunctionIsCalledInSomeTable() {
    List<String> called =
        RecordedCalls.inAllTables().stream().map(call -> call.function().name()).toList();
    assertThat(planner.functions().functions().map(SqlFunction::name).removeAll(called)).isEmpty();
  }

  private void check(AnswerTable.Entry entry, Session session) {
    assertThat(answer(entry, session, Query::analyzed))
        .as("analyzed %s", entry.written())
        .isEqualTo(entry.answer());
    assertThat(answer(entry, session, Query::optimized))
        .as("optimized %s", entry.written())
        .isEqualTo(entry.answer());
  }

  private String answer(
      AnswerTable.Entry entry, Session session, Function<Query, LogicalPlan> phase) {
    try {
      LogicalPlan plan = phase.apply(session.execute(entry.sql()).single());
      Array<DataType> types = plan.output().map(Column::type);
      Array<String> rows =
          planner
              .run(plan)
              .map(
                  row ->
                      types
                          .zipWith(row, (type, value) -> text(type, value, session.settings()))
                          .mkString(", "));
      return types.mkString(", ")
          + ": "
          + (rows.isEmpty()
              ? "no rows"
              : (entry.isOrdered() ? rows : rows.sorted()).mkString(" | "));
    } catch (SqlException e) {
      return e.errorClass().replaceFirst("\\..*", "");
    }
  }

  private static String text(DataType type, Object value, Settings settings) {
    if (value == null) {
      return "NULL";
    }
    String text = Casts.text(value, type, settings);
    return type.is(TypeKind.STRING) || type.is(TypeKind.BINARY) ? "'" + text + "'" : text;
  }
}
