package dev.fixpoint.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Output as the manual shows it: "..." is any text, or any lines where it stands alone. */
final class Shown {
  private Shown() {}

  static void assertMatches(String place, String shown, String actual) {
    String pattern = tidy(shown).lines().map(Shown::patternOf).collect(Collectors.joining());
    if (!tidy(actual).matches(pattern)) {
      assertThat(actual).as(place).isEqualTo(shown);
    }
  }

  private static String tidy(String text) {
    return text.stripTrailing()
        .lines()
        .map(line -> line.stripTrailing() + "\n")
        .collect(Collectors.joining());
  }

  private static String patternOf(String line) {
    if (line.strip().equals("...")) {
      return "(?s:.*?)(?<![^\\n])";
    }
    return Arrays.stream(line.split("\\.\\.\\.", -1))
        .map(Pattern::quote)
        .collect(Collectors.joining(".*", "", "\n"));
  }
}
