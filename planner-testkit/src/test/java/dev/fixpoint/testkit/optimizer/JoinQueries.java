package dev.fixpoint.testkit.optimizer;

import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Generates queries of the shapes that the cost-based rules rewrite, and the tables that they read.
 */
final class JoinQueries {
  private final Random random;
  private int aliases;

  JoinQueries(Random random) {
    this.random = random;
  }

  /**
   * Small domains, so that joins have duplicates, and extreme BIGINTs, so that sums are close to
   * overflow.
   */
  String script() {
    StringBuilder script = new StringBuilder();
    for (String table : List.of("t", "u", "v")) {
      script.append("CREATE TABLE " + table + " (a INT, b INT, c BIGINT, m DECIMAL(7, 2));\n");
      script.append(
          Array.fill(
                  2 + random.nextInt(5),
                  () ->
                      "(%s, %s, %s, %s)"
                          .formatted(
                              key(),
                              key(),
                              pick("1", "2", "NULL", "5000000000000000000", "-5000000000000000000"),
                              pick("1.25", "-3.10", "0.01", "NULL")))
              .mkString("INSERT INTO " + table + " VALUES ", ", ", ";\n"));
    }
    return script.toString();
  }

  String query() {
    return switch (random.nextInt(11)) {
      case 0 -> plainJoin(2 + random.nextInt(4));
      case 1 -> aggregateOverUnion();
      case 2, 3 -> twins();
      case 4 -> joinWithAggregate();
      case 5 -> pivot();
      default -> aggregateOverJoin();
    };
  }

  private String key() {
    return pick("0", "1", "1", "1", "2", "NULL");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String column(List<String> visible) {
    return anyOf(visible) + pick(".a", ".b");
  }

  private String anyOf(List<String> visible) {
    return visible.get(random.nextInt(visible.size()));
  }

  private String test(List<String> visible) {
    return switch (random.nextInt(9)) {
      case 0 -> column(visible) + " IS NULL";
      case 1 -> column(visible) + " <> " + column(visible);
      case 2 -> column(visible) + " = " + column(visible);
      case 3 -> "(" + column(visible) + " = 1 OR " + column(visible) + " > 0)";
      case 4 -> "2 / " + column(visible) + " > 1";
      default -> column(visible) + pick(" = 1", " >= 1", " < 2", " IN (0, 1)");
    };
  }

  private String from(int tables, List<String> visible) {
    String first = "r" + aliases++;
    StringBuilder from = new StringBuilder(" FROM " + source() + " " + first);
    visible.add(first);
    for (int i = 1; i < tables; i++) {
      String alias = "r" + aliases++;
      String type =
          random.nextInt(3) > 0
              ? ""
              : pick("LEFT", "LEFT", "LEFT", "RIGHT", "FULL", "LEFT SEMI", "LEFT ANTI");
      String condition =
          column(visible)
              + pick(" = ", " = ", " = ", " = ", " = ", " <=> ", " <= ")
              + column(List.of(alias));
      visible.add(alias);
      from.append(
          " "
              + type
              + " JOIN "
              + source()
              + " "
              + alias
              + " ON "
              + condition
              + (random.nextInt(5) == 0 ? " AND " + test(visible) : ""));
      if (type.length() > "RIGHT".length()) {
        visible.remove(alias);
      }
    }
    return from
        + switch (random.nextInt(8)) {
          case 0, 1 -> " WHERE " + test(visible);
          case 2 ->
              " WHERE "
                  + column(visible)
                  + pick("", " NOT")
                  + " IN (SELECT a FROM ("
                  + plainJoin(2)
                  + "))"
                  + pick("", " OR " + test(visible));
          default -> "";
        };
  }

  private String source() {
    return random.nextInt(12) == 0
        ? "(SELECT x.b AS a, y.b, x.c, y.m FROM t x JOIN u y ON x.a = y.a)"
        : pick("t", "u", "v");
  }

  private String plainJoin(int tables) {
    List<String> visible = new ArrayList<>();
    String from = from(tables, visible);
    return "SELECT %s AS a, %s AS b, %s.c, %s.m%s"
        .formatted(column(visible), column(visible), anyOf(visible), anyOf(visible), from);
  }

  private String calls(List<String> visible) {
    boolean ignoresDuplicates = random.nextInt(4) == 0;
    return Array.tabulate(
            1 + random.nextInt(3), i -> call(visible, ignoresDuplicates) + " AS f" + i)
        .mkString(", ");
  }

  private String call(List<String> visible, boolean ignoresDuplicates) {
    String value =
        switch (random.nextInt(10)) {
          case 0 ->
              "CASE WHEN " + test(visible) + " THEN " + pick("1", anyOf(visible) + ".m") + " END";
          case 1 ->
              pick(
                  "2",
                  "coalesce(" + column(visible) + ", 7)",
                  anyOf(visible) + ".m * " + anyOf(visible) + ".m",
                  "4 % " + column(visible));
          default -> anyOf(visible) + pick(".a", ".b", ".c", ".m");
        };
    String function =
        ignoresDuplicates
            ? pick("min(", "max(", "count(DISTINCT ", "sum(DISTINCT ")
            : pick("min(", "count(", "sum(", "sum(", "avg(", "count(DISTINCT ", "*");
    return (function.equals("*")
            ? "count(*)"
            : function + (function.equals("avg(") ? value.replace(".c", ".m") : value) + ")")
        + (random.nextInt(6) == 0 ? " FILTER (WHERE " + test(visible) + ")" : "");
  }

  private String aggregate(List<String> visible, String from) {
    String key = column(visible);
    return switch (random.nextInt(6)) {
      case 0, 1 -> "SELECT " + calls(visible) + from;
      case 2 ->
          "SELECT " + key + " AS k, " + calls(visible) + from + " GROUP BY ROLLUP (" + key + ")";
      case 3 ->
          "SELECT "
              + key
              + " + 1 AS k, "
              + calls(visible)
              + from
              + " GROUP BY "
              + key
              + " + 1, "
              + column(visible);
      default -> "SELECT " + key + " AS k, " + calls(visible) + from + " GROUP BY " + key;
    };
  }

  private String aggregateOverJoin() {
    List<String> visible = new ArrayList<>();
    return aggregate(visible, from(2 + random.nextInt(4), visible));
  }

  private String aggregateOverUnion() {
    return aggregate(
        List.of("x"),
        " FROM (" + plainJoin(2) + " UNION ALL " + plainJoin(1 + random.nextInt(2)) + ") x");
  }

  /** One call with several filters, most of which test one column. */
  private String pivot() {
    List<String> visible = new ArrayList<>();
    String from = from(1 + random.nextInt(2), visible);
    String call = call(visible, false).replaceFirst(" FILTER .*", "");
    String tested = column(visible);
    String calls =
        Array.of(" = 0", " = 1", " >= 1", " IS NULL", " < 2", " <> 1")
            .map(
                test ->
                    "%s FILTER (WHERE %s%s)"
                        .formatted(
                            call,
                            tested + test,
                            random.nextInt(8) == 0 ? " AND " + test(visible) : ""))
            .mkString(", ");
    String key = column(visible);
    return "SELECT "
        + calls
        + pick("", "", ", " + calls(visible))
        + from
        + pick("", "", " GROUP BY " + key, " GROUP BY ROLLUP (" + key + ")");
  }

  private String joinWithAggregate() {
    List<String> visible = new ArrayList<>();
    String from = from(1 + random.nextInt(2), visible);
    String grouped =
        "(SELECT "
            + column(visible)
            + " AS a, "
            + column(visible)
            + " AS b, "
            + calls(visible)
            + from
            + " GROUP BY 1, 2)";
    return "SELECT * FROM t x JOIN u y ON x.b = y.b "
        + pick("", "", "LEFT", "LEFT SEMI", "LEFT ANTI")
        + " JOIN "
        + grouped
        + " g ON g.a = x.a"
        + pick("", " AND g.b = y.b")
        + " WHERE "
        + test(List.of("x", "y"));
  }

  /** Two or three aggregates over one input, with filters that may differ. */
  private String twins() {
    List<String> visible = new ArrayList<>();
    String rows = "WITH w AS (" + plainJoin(1 + random.nextInt(3)) + ")";
    visible.add("w");
    Supplier<String> filtered =
        () -> " FROM w" + pick("", " WHERE " + test(visible), " WHERE " + test(visible));
    return rows
        + switch (random.nextInt(4)) {
          case 0 ->
              Array.fill(3, () -> "(SELECT " + call(visible, false) + filtered.get() + ")")
                  .mkString(" SELECT ", ", ", "");
          case 1 ->
              Array.fill(2, () -> "(SELECT " + calls(visible) + filtered.get() + ")")
                  .mkString(" SELECT * FROM ", ", ", "");
          case 2 ->
              Array.tabulate(
                      3,
                      i ->
                          "(SELECT a, b, "
                              + calls(visible)
                              + filtered.get()
                              + " GROUP BY a, b) g"
                              + i)
                  .mkString(" SELECT * FROM ", ", ", " WHERE g0.a = g1.b AND g1.a = g2.a");
          default ->
              ", g AS (SELECT a, b, count(*) AS n, rank() OVER (PARTITION BY a ORDER BY b) AS r, sum(sum(m)) OVER (PARTITION BY b) AS s FROM w GROUP BY a, b)"
                  + " SELECT x.n, x.r, x.s, y."
                  + pick("n", "r", "s")
                  + " FROM g x "
                  + pick("", "LEFT")
                  + " JOIN g y ON x.a = y."
                  + pick("a", "b")
                  + " WHERE "
                  + test(List.of("x", "y"));
        };
  }
}
