package dev.fixpoint.cli.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fixpoint.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The HTML page in a real browser. It is skipped where there is no chromium. */
class PageTest {
  @TempDir static Path folder;
  private static Browser browser;

  @BeforeAll
  static void startBrowser() throws IOException {
    browser = new Browser(folder.resolve("profile"));
  }

  @AfterAll
  static void quitBrowser() throws InterruptedException {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void noScriptFailedAndNothingWasFetched() {
    assertThat(browser.events("Runtime.exceptionThrown")).isEmpty();
    assertThat(browser.events("Network.requestWillBeSent")).hasSizeLessThanOrEqualTo(1);
  }

  private static void open(String... scripts) throws IOException {
    String[] call =
        Stream.concat(Stream.of("explain", "--format=html"), Stream.of(scripts))
            .toArray(String[]::new);
    browser.open(Files.writeString(Files.createTempFile(folder, "", ".html"), Cli.run(call).out()));
  }

  private static List<String> texts(String selector) {
    return browser
        .evaluate("[...document.querySelectorAll('" + selector + "')].map(e => e.textContent)")
        .strings();
  }

  private static void stepTo(String title) {
    while (!texts("#title").contains(title)) {
      assertThat(texts("#title")).doesNotContain("Optimized plan");
      browser.press("ArrowRight");
    }
  }

  @Test
  void theKeyboardStepsThroughTheRulesAndChangesAreMarked() throws IOException {
    open(Cli.example("students.sql"));
    assertThat(texts("#title")).containsExactly("Parsed plan");
    browser.press("]", "]");
    assertThat(texts("#title")).containsExactly("Analyzed plan");
    stepTo("EliminateSubqueryAliases");
    assertThat(texts("#details .gone").get(0)).startsWith("- SubqueryAlias");
    assertThat(texts(".node.rewired b")).containsExactly("Join");
    stepTo("ColumnPruning");
    assertThat(texts(".node.new span")).containsExactly("[id#0, name#1]", "[studentId#5, score#7]");
    browser.press("n", "n");
    assertThat(texts("#details")).containsExactly("Project [studentId#5, score#7]");
    stepTo("PushDownPredicate");
    assertThat(texts(".node.new")).isEmpty();
    assertThat(texts(".node.moved b")).containsExactly("Project", "Filter", "Project", "Filter");
    assertThat(texts("#steps option")).containsOnlyOnce("PushDownPredicate ×2");
    browser.press("End", "j", "j");
    assertThat(texts("#title")).containsExactly("Optimized plan");
    assertThat(texts(".node.selected b")).containsExactly("Join");
    browser.press("Home");
    assertThat(texts(".node")).hasSize(4);
  }

  @Test
  void theKeyboardPicksAnotherQuery() throws IOException {
    open("-e", "SELECT 1; SELECT 2");
    browser.press("q");
    assertThat(texts("#sql")).containsExactly("SELECT 2");
  }

  @Test
  void namesAndLiteralsStayText() throws IOException {
    open("-e", HostileText.QUERY);
    browser.press("End", "j");
    assertThat(texts("#details").get(0)).contains(HostileText.NAME, HostileText.LITERAL);
    assertThat(texts("#sql")).containsExactly(HostileText.QUERY);
    assertThat(texts("img")).isEmpty();
    assertThat(texts("script")).hasSize(2);
  }

  @Test
  void aVeryDeepPlanKeepsItsResultButNotEveryStep() throws IOException {
    open("-e", "SELECT * FROM (".repeat(200) + "SELECT 42" + ")".repeat(200));
    browser.press("End");
    assertThat(texts("#title")).containsExactly("Optimized plan");
    assertThat(texts("#summary").get(0)).contains("changes are too large for this page");
  }

  @Test
  void aScriptWithoutQueriesSaysSo() throws IOException {
    open("-e", "CREATE TABLE t (a INT)");
    assertThat(texts("#title")).containsExactly("No query was planned");
  }

  @Test
  void noNodesOverlapAndAllFitOnALargeBenchmarkQuery() throws IOException {
    String shared = System.getProperty("fixpoint.shared");
    assumeTrue(shared != null, "-Dfixpoint.shared names no folder of workloads");
    open(shared + "/workloads/tpcds/schema.sql", shared + "/workloads/tpcds/queries/q64.sql");
    browser.press("End", "f");
    assertThat(texts(".node")).hasSizeGreaterThan(50);
    String misplaced =
        """
        const frame = document.getElementById('viewport').getBoundingClientRect();
        const places = [...document.querySelectorAll('.node')].map(e => e.getBoundingClientRect());
        const meet = (a, b) =>
            a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        places.filter(a => !meet(a, frame) || places.some(b => a !== b && meet(a, b))).length
        """;
    assertThat(browser.evaluate(misplaced).number()).isZero();
  }
}
