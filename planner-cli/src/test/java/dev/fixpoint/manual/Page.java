package dev.fixpoint.manual;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fenced blocks of a Markdown page. */
record Page(String name, List<Block> blocks) {
  private static final Pattern FENCE =
      Pattern.compile(
          "^(?: *<!-- (?<note>[^\\n]*) -->\\n+)?(?<indent> *)```(?<language>[^\\n]*)\\n(?<code>.*?)^ *```$",
          Pattern.MULTILINE | Pattern.DOTALL);

  /**
   * @param note the HTML comment before the block, or nothing
   * @param output the {@code output} block that follows it
   */
  record Block(String place, String language, String note, String code, Optional<String> output) {
    boolean runsAs(String wanted) {
      return language.equals(wanted) && excerptOf().isEmpty() && !note.startsWith("not run: ");
    }

    Optional<String> excerptOf() {
      return Optional.of(note).filter(n -> n.startsWith("from: ")).map(n -> n.substring(6));
    }

    private Block printing(String text) {
      if (output.isPresent() || !(runsAs("java") || runsAs("sql"))) {
        throw new AssertionError(place + ": output can follow only java or sql that is run");
      }
      return new Block(place, language, note, code, Optional.of(text));
    }
  }

  static Page parse(String name, String markdown) {
    List<Block> blocks = new ArrayList<>();
    for (Matcher fence = FENCE.matcher(markdown); fence.find(); ) {
      long line = markdown.substring(0, fence.start("code")).lines().count();
      String code = fence.group("code").indent(-fence.group("indent").length());
      if (fence.group("language").equals("output")) {
        blocks.add(blocks.remove(blocks.size() - 1).printing(code));
      } else {
        String note = Optional.ofNullable(fence.group("note")).orElse("");
        blocks.add(
            new Block(name + ":" + line, fence.group("language"), note, code, Optional.empty()));
      }
    }
    return new Page(name, blocks);
  }

  List<Block> examples(String language) {
    return blocks.stream().filter(block -> block.runsAs(language)).toList();
  }
}
