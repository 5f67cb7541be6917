package dev.fixpoint.benchmarks.scale;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A script that can be written at any size. {@code shapes.txt} lists them, and the notation. */
record ScalingScript(String name, int largeSize, boolean isQuadratic, String template) {
  private static final String TABLE =
      "CREATE TABLE t (id BIGINT, a BIGINT, b BIGINT, s STRING, xs ARRAY<BIGINT>);\n";
  private static final Pattern REPETITION = Pattern.compile("«([^¦»]*)¦?([^»]*)»");

  static List<ScalingScript> all() throws IOException {
    try (InputStream file = requireNonNull(ScalingScript.class.getResourceAsStream("shapes.txt"))) {
      return new String(file.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split(" +", 3))
          .map(
              fields ->
                  new ScalingScript(
                      fields[0],
                      Integer.parseInt(fields[1].replace("²", "")),
                      fields[1].endsWith("²"),
                      fields[2]))
          .toList();
    }
  }

  /** Whether the query is meant to be refused, with all its faults. */
  boolean isFaulty() {
    return name.startsWith("faulty_");
  }

  String script(int size) {
    return TABLE
        + REPETITION
            .matcher(template.replace("{n}", Integer.toString(size)))
            .replaceAll(repetition -> Matcher.quoteReplacement(repeat(repetition, size)));
  }

  private static String repeat(MatchResult repetition, int size) {
    String text = repetition.group(1);
    return IntStream.rangeClosed(1, size)
        .mapToObj(
            i -> text.replace("{i}", Integer.toString(i)).replace("{p}", Integer.toString(i - 1)))
        .collect(joining(repetition.group(2)));
  }
}
