package dev.fixpoint.catalog;

import io.vavr.control.Option;
import java.util.Map;

/**
 * How one mention of a table asks to read it: {@code t VERSION AS OF 3 WITH ('split-size' = 5)}.
 *
 * @param options those of WITH, as they were written
 */
public record ReadOptions(Option<TimeTravel> timeTravel, Map<String, String> options) {
  /** The table as it is now, with its own options. */
  public static final ReadOptions NONE = new ReadOptions(Option.none(), Map.of());

  public boolean isEmpty() {
    return timeTravel.isEmpty() && options.isEmpty();
  }

  @Override
  public String toString() {
    return timeTravel
        .map(TimeTravel::toString)
        .toArray()
        .appendAll(Option.when(!options.isEmpty(), () -> "WITH " + options))
        .mkString(" ");
  }
}
