package dev.fixpoint.interop.sql;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Small tables for queries, and the table {@code v} of awkward values for expressions. */
final class Fixture {
  static final int ROWS = 96;

  private Fixture() {}

  static Session session() {
    Session session = Planner.builder().build().newSession();
    session.execute(Resources.text("tables.sql"));
    session.execute(awkwardValues());
    return session;
  }

  static Array<Table> tables(Session session) {
    return session.visibleEntries().filter(Table.class::isInstance).map(Table.class::cast);
  }

  /** Each value and NULL stands in its column several times, beside others by chance. */
  private static String awkwardValues() {
    Random random = new Random(1);
    StringJoiner definition = new StringJoiner(", ", "CREATE TABLE v (id INT, ", ");\n");
    List<StringJoiner> rows =
        IntStream.range(0, ROWS)
            .mapToObj(id -> new StringJoiner(", ", "(", ")").add("" + id))
            .toList();
    for (String line : Resources.cases("values.txt")) {
      List<String> parts = List.of((line + " | NULL").split(" \\| "));
      String type = parts.get(0).substring(parts.get(0).indexOf(' ') + 1);
      List<String> values = new ArrayList<>();
      for (int id = 0; id < ROWS; id++) {
        values.add("CAST(" + parts.get(1 + id % (parts.size() - 1)) + " AS " + type + ")");
      }
      Collections.shuffle(values, random);
      IntStream.range(0, ROWS).forEach(id -> rows.get(id).add(values.get(id)));
      definition.add(parts.get(0));
    }
    return definition + "INSERT INTO v VALUES " + Array.ofAll(rows).mkString(", ");
  }
}
