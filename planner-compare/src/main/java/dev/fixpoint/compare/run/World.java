package dev.fixpoint.compare.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** What the stages of one run share: how it chooses, and how much it may still compute. */
final class World {
  private static final int MAX_ROWS = 20_000;

  private final @Nullable Choices choices;
  private final IntSupplier coin;
  private final Observer observer;
  private int rowsLeft = MAX_ROWS;
  private boolean hadChoice;

  /** Without choices, it keeps every order, and limits take the last rows that they may. */
  World(@Nullable Choices choices, IntSupplier coin, Observer observer) {
    this.choices = choices;
    this.coin = coin;
    this.observer = observer;
  }

  IntSupplier coin() {
    return coin;
  }

  Observer observer() {
    return observer;
  }

  boolean hadChoice() {
    return hadChoice;
  }

  /** Whether this run looks for what the plan promises, rather than what it happens to give. */
  boolean explores() {
    return choices != null;
  }

  int rowsComputed() {
    return MAX_ROWS - rowsLeft;
  }

  void countRow() {
    if (--rowsLeft < 0) {
      throw new Undecidable("too many rows");
    }
  }

  /** So many of the rows. */
  List<Row> select(List<Row> rows, int count) {
    if (count == 0 || count == rows.size()) {
      return rows.subList(0, count);
    }
    hadChoice = true;
    if (choices == null) {
      return rows.subList(rows.size() - count, rows.size());
    }
    List<Row> selected = new ArrayList<>();
    int available = rows.size();
    for (List<Row> copies : groups(rows, row -> row)) {
      available -= copies.size();
      int missing = count - selected.size();
      int most = Math.min(missing, copies.size());
      int least = Math.max(0, missing - available);
      selected.addAll(copies.subList(0, most - choices.among(most - least + 1)));
    }
    return selected;
  }

  /** The rows in some order. */
  List<Row> shuffle(List<Row> rows) {
    hadChoice |= rows.size() > 1;
    if (choices == null) {
      return rows;
    }
    List<List<Row>> rest = new ArrayList<>(groups(rows, row -> row));
    List<Row> shuffled = new ArrayList<>();
    while (!rest.isEmpty()) {
      int position = choices.among(rest.size());
      List<Row> copies = rest.get(position);
      shuffled.add(copies.remove(copies.size() - 1));
      if (copies.isEmpty()) {
        rest.remove(position);
      }
    }
    return shuffled;
  }

  /** The rows that share a key, for each key in the order of its first row. */
  static List<List<Row>> groups(List<Row> rows, Function<Row, Object> key) {
    Map<Object, List<Row>> groups = new LinkedHashMap<>();
    rows.forEach(row -> groups.computeIfAbsent(key.apply(row), any -> new ArrayList<>()).add(row));
    return List.copyOf(groups.values());
  }
}
