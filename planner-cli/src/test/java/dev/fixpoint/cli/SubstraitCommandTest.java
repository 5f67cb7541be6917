package dev.fixpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.util.JsonFormat;
import io.substrait.proto.Plan;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubstraitCommandTest {
  private static final String SCRIPT =
      "CREATE TABLE t (a INT, s STRING); SELECT a + 1 AS `b\"é` FROM t WHERE s = 'x\ny'";

  private static Plan parse(String json) throws IOException {
    Plan.Builder plan = Plan.newBuilder();
    JsonFormat.parser().merge(json, plan);
    return plan.build();
  }

  @Test
  void theThreeFormatsHoldTheSamePlan() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    String[] call = {"substrait", "--format", "protobuf", "-e", SCRIPT};
    assertThat(Main.run(call, InputStream.nullInputStream(), bytes, bytes)).isZero();
    Plan plan = Plan.parseFrom(bytes.toByteArray());
    Cli lines = Cli.run("substrait", "--format", "json", "-e", SCRIPT);
    String[] lastLine = lines.out().strip().split("\"substrait\":", 2);

    assertThat(plan.getRelations(0).getRoot().getNamesList()).containsExactly("b\"é");
    assertThat(parse(Cli.run("substrait", "-e", SCRIPT).out())).isEqualTo(plan);
    assertThat(lines.answers()).hasSize(2);
    assertThat(parse(lastLine[1].substring(0, lastLine[1].length() - 1))).isEqualTo(plan);
  }

  @Test
  void writesTheAnalyzedPlanIfAsked() {
    assertThat(Cli.run("substrait", "-e", "SELECT 1 + 2").out()).doesNotContain("add:i32_i32");
    assertThat(Cli.run("substrait", "--no-optimize", "-e", "SELECT 1 + 2").out())
        .contains("add:i32_i32");
  }

  @Test
  void protobufIsForExactlyOneQuery() {
    assertThat(Cli.run("substrait", "--format=protobuf", "-e", "SELECT 1; SELECT 2"))
        .isEqualTo(
            new Cli(2, "", "fixpoint: --format protobuf needs one query, and there are 2\n"));
    assertThat(Cli.run("substrait", "--format=protobuf", "-e", "USE default").status())
        .isEqualTo(2);
  }

  @Test
  void aRefusalNamesTheConstructAndLeavesNoBytes() {
    Cli call = Cli.run("substrait", "--format=protobuf", "-e", "SELECT 1;\nSELECT rand()");

    assertThat(call.status()).isEqualTo(1);
    assertThat(call.out()).isEmpty();
    assertThat(call.err()).contains(":2:1: UNSUPPORTED_FEATURE", "`rand`");
  }

  @Test
  void otherCommandsLoadNothingOfSubstraitOrJdbc(@TempDir Path folder) throws Exception {
    Subprocess.installLauncher(folder);
    Subprocess loaded =
        Subprocess.bash(
            folder,
            "JDK_JAVA_OPTIONS=-Xlog:class+load:stdout:none bin/fixpoint explain -e 'SELECT 1' | cut -d' ' -f1");

    assertThat(loaded.output().lines())
        .contains("dev.fixpoint.sql.Planner")
        .noneMatch(
            name ->
                name.matches(
                    "(io.substrait|com.google|java.sql|org.postgresql|dev.fixpoint.interop)\\..*"));
  }
}
