package dev.fixpoint.manual;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.manual.Page.Block;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's test must notice an example that is wrong. */
class ExampleCheckingTest {
  @TempDir Path folder;

  private static List<Block> blocks(String language, String code, String output) {
    String markdown = "```%s\n%s\n```\nIt prints:\n```output\n%s\n```\n";
    return Page.parse("page", markdown.formatted(language, code, output)).examples(language);
  }

  @Test
  void dotsStandForTextOrLinesButNotForWhatIsShown() {
    Shown.assertMatches("page", "a\n...\nd ... f\n", "a\nb\nc\nd e f\n");
    assertThatThrownBy(() -> Shown.assertMatches("page", "a\n...\nd\n", "a\nb\ncd\n"))
        .isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> Shown.assertMatches("page", "a...\n", "ab\nc\n"))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void javaMustPrintWhatIsShown() {
    List<Block> java = blocks("java", "System.out.println(INT);", "bigint");
    assertThatThrownBy(() -> JavaExamples.check(java, folder))
        .hasMessageContainingAll("page:1", "\"int");
  }

  @Test
  void javaMustKeepToExportedPackages() {
    List<Block> java = blocks("java", "import dev.fixpoint.sql.parser.SqlParser;", "");
    assertThatThrownBy(() -> JavaExamples.check(java, folder))
        .hasMessageContaining("the packages in page:1");
  }

  @Test
  void sqlMustPrintWhatIsShown() {
    CommandExamples.checkSql(blocks("sql", "SELECT 1 + 1 AS n", "n\n-\n2\n(1 row)"));
    assertThatThrownBy(() -> CommandExamples.checkSql(blocks("sql", "SELECT 1 + 1", "...\n3\n...")))
        .isInstanceOf(AssertionError.class);
  }
}
