package dev.fixpoint.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import io.vavr.collection.Array;
import org.junit.jupiter.api.Test;

class DiagnosticRendererTest {
  private static Span find(String file, String text, String part) {
    int start = text.indexOf(part);
    return new Span(new Source(file, text), start, start + part.length());
  }

  private static Diagnostic faultAt(String text, String part) {
    return new Diagnostic("FAULT", "wrong", find("q.sql", text, part));
  }

  private static String render(Diagnostic fault) {
    return DiagnosticRenderer.PLAIN.render(fault);
  }

  @Test
  void underlinesTheSpanAndOffersTheBestSuggestions() {
    Diagnostic fault =
        faultAt("-- report\r\nSELECT scroe FROM t\r\n", "scroe")
            .withSuggestions(Array.of("score", "t.`a b`", "scope", "shore"));
    assertThat(render(fault))
        .isEqualTo(
            """
            q.sql:2:8: FAULT: wrong
             2 | SELECT scroe FROM t
               |        ^^^^^ did you mean `score`, t.`a b` or `scope`?
            """);
  }

  @Test
  void alignsTheUnderlineAfterTabsAndWideCharacters() {
    assertThat(render(faultAt("\t'名前😀', x", "x")))
        .endsWith(" 1 |     '名前😀', x\n   | " + " ".repeat(14) + "^\n");
  }

  @Test
  void underlinesOnlyTheFirstLineOfALongerSpan() {
    assertThat(render(faultAt("a (b,\nc)", "(b,\nc)"))).endsWith(" 1 | a (b,\n   |   ^^^\n");
  }

  @Test
  void marksTheEndOfTheInput() {
    Span end = new Span(new Source("q.sql", "SELECT"), 6, 6);
    assertThat(render(new Diagnostic("FAULT", "wrong", end))).endsWith("SELECT\n   |       ^\n");
  }

  @Test
  void cutsALongLineAroundTheSpan() {
    String text = "a".repeat(9_000) + "X" + "b".repeat(9_000);
    assertThat(render(faultAt(text, "X")).lines())
        .containsExactly(
            "q.sql:1:9001: FAULT: wrong",
            " 1 | …" + "a".repeat(80) + "X" + "b".repeat(79) + "…",
            "   | " + " ".repeat(81) + "^");
  }

  @Test
  void pointsIntoAViewAndAtItsUse() {
    Diagnostic fault =
        new Diagnostic("FAULT", "wrong", find("v", "SELECT gone", "gone"))
            .inViewUsedAt(find("q.sql", "TABLE v", "v"));
    assertThat(render(fault))
        .isEqualTo(
            """
            v:1:8: FAULT: wrong
             1 | SELECT gone
               |        ^^^^
            q.sql:1:7: in the view used here
             1 | TABLE v
               |       ^
            """);
  }

  @Test
  void leavesOutAnUnknownPosition() {
    assertThat(render(new Diagnostic("FAULT", "wrong", Span.NONE))).isEqualTo("FAULT: wrong\n");
  }

  @Test
  void letsNoEscapeSequenceOfTheSourceThrough() {
    Diagnostic fault = new Diagnostic("FAULT", "\033[2J", find("q.sql", "'\033[2J' x", "x"));
    assertThat(render(fault)).doesNotContain("\033");
  }

  @Test
  void coloursTheSameText() {
    Diagnostic fault = faultAt("SELECT x", "x");
    String coloured = DiagnosticRenderer.COLOURED.render(fault);
    assertThat(coloured).contains("\033[31mFAULT");
    assertThat(coloured.replaceAll("\033\\[\\d+m", "")).isEqualTo(render(fault));
  }
}
