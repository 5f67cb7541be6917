package dev.fixpoint.interop.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The text files of these tests. */
final class Resources {
  private static final Path FOLDER = Path.of("src/test/resources/sql");
  private static final Pattern ALTERNATIVES = Pattern.compile("<<(.*?)>>");

  private Resources() {}

  static String text(String name) {
    return read(FOLDER.resolve(name));
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines that are not comments, each once for every choice from its {@code <<a;b>>} lists. */
  static List<String> cases(String name) {
    return text(name)
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .flatMap(Resources::expand)
        .toList();
  }

  /** Compares text with a file; {@code -Dfixpoint.rewrite=true} writes the file instead. */
  static void assertRecorded(String name, String actual) throws IOException {
    if (Boolean.getBoolean("fixpoint.rewrite")) {
      Files.writeString(FOLDER.resolve(name), actual);
    }
    assertThat(actual).as("%s; -Dfixpoint.rewrite=true updates it", name).isEqualTo(text(name));
  }

  /** The files of a folder among the outside suites and workloads, in the order of their names. */
  static List<Path> shared(String folder) throws IOException {
    String shared = System.getProperty("fixpoint.shared");
    assumeTrue(shared != null, "-Dfixpoint.shared names no folder of suites and workloads");
    try (Stream<Path> files = Files.list(Path.of(shared, folder))) {
      return files.sorted().toList();
    }
  }

  private static Stream<String> expand(String line) {
    Matcher list = ALTERNATIVES.matcher(line);
    if (!list.find()) {
      return Stream.of(line);
    }
    return Stream.of(list.group(1).split(";", -1))
        .flatMap(
            choice ->
                expand(line.substring(0, list.start()) + choice + line.substring(list.end())));
  }
}
