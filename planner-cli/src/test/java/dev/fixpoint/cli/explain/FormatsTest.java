package dev.fixpoint.cli.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cli.Cli;
import dev.fixpoint.cli.Subprocess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
  private static String explain(String format, String sql) {
    Cli ran = Cli.run("explain", "--format", format, "--phase=analyzed", "-e", sql);
    assertThat(ran.status()).as(ran.err()).isZero();
    return ran.out();
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "json", "dot", "mermaid", "html"})
  void noControlCharacterGetsOut(String format) {
    assertThat(explain(format, HostileText.QUERY)).doesNotContain("\033", "two\nlines");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "json", "dot", "mermaid", "html"})
  void aDeepPlanIsPrinted(String format) {
    String sql = "SELECT * FROM (".repeat(100) + "SELECT 42" + ")".repeat(100);
    assertThat(explain(format, sql)).contains("42");
  }

  @Test
  void jsonGivesNamesAsTheyAre() {
    Cli ran = Cli.run("explain", "--format=json", "-e", HostileText.QUERY);
    assertThat(ran.lastAnswer().get("optimized").get("output").each("name"))
        .containsExactly(HostileText.NAME, "two\nlines");
  }

  @Test
  void graphvizDrawsNamesAsText(@TempDir Path folder) throws Exception {
    Path diagram = Files.writeString(folder.resolve("plan.dot"), explain("dot", HostileText.QUERY));
    Subprocess svg =
        Subprocess.run(new ProcessBuilder(Subprocess.require("dot"), "-Tsvg", diagram.toString()));
    assertThat(svg.status()).as(svg.output()).isZero();
    assertThat(svg.output())
        .contains("&quot;];x[\\N&amp;lt;&lt;b&gt;", "&lt;/script&gt;")
        .doesNotContain("Warning", "<title>x</title>");
  }

  @Test
  void mermaidLabelsHoldOnlyPlainCharactersAndEntities() {
    String label =
        explain("mermaid", HostileText.QUERY)
            .lines()
            .filter(l -> l.contains("Project"))
            .findFirst()
            .orElseThrow();
    assertThat(label.replaceAll("#\\d+;|<br>", "")).matches(" +a\\d+\\[\"[^\"<>&#$%`:*_]+\"]");
    String decoded =
        Pattern.compile("#(\\d+);")
            .matcher(label)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1)))));
    assertThat(decoded).doesNotContain("$$");
    assertThat(decoded.replace("\u2060", "")).contains(HostileText.NAME);
  }

  @Test
  void aSubqueryHangsOnADashedEdge() {
    String sql = "SELECT (SELECT max(id) FROM range(3))";
    assertThat(explain("dot", sql)).containsOnlyOnce("[style=dashed]");
    assertThat(explain("mermaid", sql)).containsOnlyOnce("-.->");
  }
}
