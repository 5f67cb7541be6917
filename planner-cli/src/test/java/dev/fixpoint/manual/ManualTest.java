package dev.fixpoint.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fixpoint.cli.Cli;
import dev.fixpoint.manual.Page.Block;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the examples in the manual; CONTRIBUTING.md says how to write one. {@code -Dpage=errors}
 * picks the pages with that in their name.
 */
class ManualTest {
  private static final List<String> LANGUAGES =
      List.of("java", "sql", "console", "sh", "text", "xml", "json", "mermaid");
  private static final Pattern LOCAL_LINK =
      Pattern.compile("]\\((?!https?:)([^)#\\s]+)[^)\\s]*\\)");

  @TempDir Path scratch;

  @TestFactory
  List<DynamicTest> examplesWork() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path file : pages()) {
      Page page = Page.parse(Cli.ROOT.relativize(file).toString(), Files.readString(file));
      tests.add(dynamicTest(page.name() + " links", () -> checkLinks(file)));
      addTests(page, Files.createTempDirectory(scratch, "page"), tests);
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(Cli.ROOT);
        Stream<Path> docs = Files.list(Cli.ROOT.resolve("docs"));
        Stream<Path> examples = Files.walk(Cli.ROOT.resolve("examples"), 2)) {
      String wanted = System.getProperty("page", "");
      return Stream.of(top, docs, examples)
          .flatMap(files -> files)
          .filter(file -> file.toString().endsWith(".md"))
          .filter(file -> Cli.ROOT.relativize(file).toString().contains(wanted))
          .sorted()
          .toList();
    }
  }

  private static void addTests(Page page, Path folder, List<DynamicTest> tests) throws IOException {
    CommandExamples commands = new CommandExamples(folder);
    for (Block block : page.blocks()) {
      assertThat(block.language()).as("the language of %s", block.place()).isIn(LANGUAGES);
      if (block.excerptOf().isPresent()) {
        tests.add(dynamicTest(block.place(), () -> checkExcerpt(block)));
      } else if (block.runsAs("console")) {
        tests.add(dynamicTest(block.place(), () -> commands.checkTranscript(block)));
      } else if (block.runsAs("sh") && block.code().contains("bin/fixpoint ")) {
        tests.add(dynamicTest(block.place(), () -> commands.checkScript(block)));
      }
    }
    List<Block> java = page.examples("java");
    if (!java.isEmpty()) {
      tests.add(dynamicTest(page.name() + " Java", () -> JavaExamples.check(java, folder)));
    }
    List<Block> sql = page.examples("sql");
    if (!sql.isEmpty()) {
      tests.add(dynamicTest(page.name() + " SQL", () -> CommandExamples.checkSql(sql)));
    }
  }

  private static void checkExcerpt(Block block) throws IOException {
    String file = Files.readString(Cli.ROOT.resolve(block.excerptOf().orElseThrow()));
    assertThat(unindented(file)).as(block.place()).contains(unindented(block.code()));
  }

  private static String unindented(String text) {
    return text.replaceAll("(?m)^ +", "");
  }

  private static void checkLinks(Path file) throws IOException {
    String prose = Files.readString(file).replaceAll("(?s)```.*?```|`[^`\\n]*`", "");
    Stream<String> links = LOCAL_LINK.matcher(prose).results().map(link -> link.group(1));
    assertThat(links.filter(link -> !Files.exists(file.resolveSibling(link))))
        .as("broken links in %s", file)
        .isEmpty();
  }
}
