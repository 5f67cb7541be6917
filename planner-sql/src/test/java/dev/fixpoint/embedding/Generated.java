package dev.fixpoint.embedding;

import static java.util.stream.Collectors.joining;

import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes the SQL that generators write, over a table of one row. */
final class Generated {
  static final Planner PLANNER = builder().build();

  private static final Pattern REPETITION = Pattern.compile("«([^¦»]*)¦?([^»]*)»");

  private Generated() {}

  static Planner.Builder builder() {
    return Planner.builder()
        .catalog(
            Catalogs.fromDdl("CREATE TABLE t (a BIGINT, b BIGINT); INSERT INTO t VALUES (1, 2)"));
  }

  /** Repeats each {@code «text¦separator»}. In it {@code #} counts from 1, and {@code @} from 0. */
  static String sql(String template, int times) {
    return REPETITION
        .matcher(template)
        .replaceAll(
            part ->
                Matcher.quoteReplacement(
                    IntStream.range(0, times)
                        .mapToObj(
                            i -> part.group(1).replace("#", "" + (i + 1)).replace("@", "" + i))
                        .collect(joining(part.group(2)))));
  }
}
