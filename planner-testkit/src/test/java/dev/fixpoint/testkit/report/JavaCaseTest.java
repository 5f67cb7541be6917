package dev.fixpoint.testkit.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.run.Row;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.testkit.generate.PlanGenerator;
import io.vavr.collection.Array;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaCaseTest {
  private static final String IMPORTS =
      Array.of("builtin", "cast", "catalog", "expr", "function", "plan", "settings", "type")
          .map(name -> "dev.fixpoint." + name + ".*")
          .appendAll(
              List.of("io.vavr.collection.Array", "java.math.*", "java.time.*", "java.util.*"))
          .mkString("import ", ";\nimport ", ";\n");

  @Test
  void theCaseToPasteCompilesAndBuildsThePlanWithItsRows(@TempDir Path folder) throws Exception {
    int count = 150;
    Array<LogicalPlan> plans =
        Array.tabulate(count, seed -> PlanGenerator.standard().sample(seed).withRows(seed));
    String methods =
        plans
            .zipWithIndex(
                (plan, i) ->
                    "public static Object plan%d() {\n%sreturn plan;\n}\n"
                        .formatted(i, JavaCase.of(plan)))
            .mkString();
    compile(
        Files.writeString(
            folder.resolve("Cases.java"), IMPORTS + "public class Cases {\n" + methods + "}\n"));

    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      for (int i = 0; i < count; i++) {
        LogicalPlan built =
            (LogicalPlan) loader.loadClass("Cases").getMethod("plan" + i).invoke(null);
        assertThat(built.explain()).isEqualTo(plans.get(i).explain());
        assertThat(rowsOf(built)).isEqualTo(rowsOf(plans.get(i)));
      }
    }
  }

  private static Array<Array<Literal>> rowsOf(LogicalPlan plan) {
    return PlanTables.of(plan)
        .flatMap(
            table ->
                PlanTables.rows(table)
                    .map(
                        row ->
                            new Row(row).literals(Relation.of(table, new ColumnIds(0)).output())));
  }

  private static void compile(Path source) {
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                errors,
                errors,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                source.toString());
    assertThat(status).as("the compiler says:%n%s", errors).isZero();
  }
}
