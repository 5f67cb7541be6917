package dev.fixpoint.testkit.optimizer;

import io.vavr.collection.Array;
import java.util.List;
import java.util.Random;

/** Generates the script of the small tables that {@link SqlQueries} reads. */
final class SqlTables {
  static final int QUERIES_PER_SCRIPT = 10;
  static final Array<String> NAMES = Array.of("t", "u", "v");

  /** Every table, and every derived table, has these columns. */
  static final Array<Field> FIELDS =
      Array.of(
          new Field("a", Kind.INT),
          new Field("b", Kind.INT),
          new Field("s", Kind.TEXT),
          new Field("d", Kind.DOUBLE));

  /** A value that a query can name. */
  record Field(String sql, Kind kind) {}

  /** The types, with values so small and so round that no engine overflows or rounds. */
  enum Kind {
    INT("BIGINT", "0", "1", "1", "2", "2", "3", "(-1)"),
    TEXT("STRING", "''", "'a'", "'a'", "'ab'", "'B'", "'b'", "'a%'"),
    DOUBLE("DOUBLE", "0e0", "1e0", "1e0", "15e-1", "(-2e0)", "CAST('NaN' AS DOUBLE)");

    final String type;
    private final List<String> values;

    Kind(String type, String... values) {
      this.type = type;
      this.values = List.of(values);
    }

    String value(Random random, int nullPercent) {
      return random.nextInt(100) < nullPercent
          ? "CAST(NULL AS " + type + ")"
          : values.get(random.nextInt(values.size()));
    }
  }

  private SqlTables() {}

  static String script(Random random) {
    StringBuilder script = new StringBuilder();
    for (String name : NAMES) {
      Field required = random.nextInt(3) == 0 ? FIELDS.head() : null;
      script.append(
          FIELDS
              .map(
                  field ->
                      field.sql()
                          + " "
                          + field.kind().type
                          + (field == required ? " NOT NULL" : ""))
              .mkString("CREATE TABLE " + name + " (", ", ", ");\n"));
      Array<String> rows =
          Array.fill(
              random.nextInt(6),
              () ->
                  FIELDS
                      .map(field -> field.kind().value(random, field == required ? 0 : 20))
                      .mkString("(", ", ", ")"));
      if (!rows.isEmpty()) {
        script.append(rows.mkString("INSERT INTO " + name + " VALUES ", ", ", ";\n"));
      }
    }
    return script.toString();
  }
}
