package dev.fixpoint.testkit.optimizer;

import io.vavr.collection.Array;
import java.util.Random;

/**
 * Writes queries that nest subqueries in every clause and below every operator. Each relation has
 * the columns {@code a} and {@code b}, integers, and {@code f}, a double. No result depends on
 * chance or on how ties are broken.
 */
final class NestedQueries {
  static final String TABLES =
      """
      CREATE TABLE r (a INT, b INT, f DOUBLE);
      INSERT INTO r VALUES (1, 1, 0D), (1, 1, 0D), (2, NULL, -0D), (NULL, 2, NULL), (3, 0, 1D);
      CREATE TABLE s (a INT, b INT, f DOUBLE);
      INSERT INTO s VALUES (1, 2, -0D), (2, 2, double('NaN')), (2, 3, 0D), (NULL, NULL, 1D);
      CREATE TABLE k (a INT NOT NULL, b INT, f DOUBLE, PRIMARY KEY (a));
      INSERT INTO k VALUES (0, 1, -0D), (1, NULL, double('NaN')), (2, 1, NULL);
      CREATE TABLE e (a INT, b INT, f DOUBLE);
      """;

  private static final String EVERY_COLUMN = "a, b, string(f)";

  private final Random random;
  private final boolean mayFail;
  private int names;

  /** What a query can name: the aliases of rows, innermost first, and CTEs. */
  private record Scope(Array<String> rows, Array<String> ctes, int depth) {
    Scope with(String row) {
      return new Scope(rows.prepend(row), ctes, depth);
    }

    Scope deeper() {
      return new Scope(rows, ctes, depth - 1);
    }
  }

  /** If it may fail, a query divides by zero and has scalar subqueries with several rows. */
  NestedQueries(long seed, boolean mayFail) {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.mayFail = mayFail;
  }

  String query() {
    return query(new Scope(Array.empty(), Array.empty(), 2 + random.nextInt(3)));
  }

  private String query(Scope outer) {
    Scope scope = outer.deeper();
    return switch (random.nextInt(outer.depth <= 0 ? 3 : 15)) {
      case 0, 1, 2, 3 -> select(scope);
      case 4, 5, 6 -> join(scope);
      case 7, 8 -> aggregate(scope);
      case 9 -> "(%s) %s (%s)".formatted(query(scope), setOperator(), query(scope));
      case 10 -> "SELECT * FROM (%s) ORDER BY %s %s".formatted(query(scope), order(), limit());
      case 11 -> window(scope);
      case 12 -> with(scope);
      case 13 -> orderedAggregate(scope);
      default -> withoutTable(scope);
    };
  }

  private String select(Scope outer) {
    String x = name();
    Scope scope = outer.with(x);
    return "SELECT %s%s FROM %s %s%s"
        .formatted(pick("", "", "", "DISTINCT "), columns(scope), source(outer), x, where(scope));
  }

  private String join(Scope outer) {
    String x = name();
    String y = name();
    Scope both = outer.with(x).with(y);
    String type = pick("INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI", "LATERAL", "VIEW");
    String rest =
        switch (type) {
          case "LATERAL" ->
              "%s JOIN LATERAL (%s) %s ON %s"
                  .formatted(pick("INNER", "LEFT"), query(outer.with(x)), y, on(both));
          case "VIEW" ->
              "LATERAL VIEW %s inline(slice(array(struct(%s), struct(%s)), 1, %d)) %s AS a, b, f"
                  .formatted(
                      pick("", "OUTER"),
                      columns(outer.with(x)),
                      columns(outer.with(x)),
                      random.nextInt(3),
                      y);
          default -> "%s JOIN %s %s ON %s".formatted(type, source(outer), y, on(both));
        };
    Scope after = type.equals("SEMI") || type.equals("ANTI") ? outer.with(x) : both;
    return "SELECT %s FROM %s %s %s%s"
        .formatted(columns(after), source(outer), x, rest, where(after));
  }

  private String on(Scope scope) {
    return random.nextInt(5) == 0 ? "true" : condition(scope);
  }

  private String aggregate(Scope outer) {
    String x = name();
    Scope scope = outer.with(x);
    String grouping =
        pick(
            "",
            "",
            "@.a",
            "@.a, @.f",
            "@.a, @.b, 1 + 1",
            "ROLLUP (@.a, @.b)",
            "GROUPING SETS ((@.a), (), ())",
            "GROUPING SETS ((@.a, @.b), (@.b))");
    return "SELECT %s AS a, %s AS b, %s AS f FROM %s %s%s%s%s"
        .formatted(
            grouping.isEmpty() ? total(scope) : x + ".a",
            grouping.contains("(") && random.nextBoolean() ? "int(grouping_id())" : total(scope),
            grouping.contains(".f") ? x + ".f" : "0D",
            source(outer),
            x,
            where(scope),
            grouping.isEmpty() ? "" : " GROUP BY " + grouping.replace("@", x),
            random.nextInt(3) == 0
                ? " HAVING %s %s %s".formatted(total(scope), comparison(), value(outer))
                : grouping.contains("@.a, ") && random.nextInt(3) == 0
                    ? " HAVING " + aboutKey(x)
                    : "");
  }

  private String aboutKey(String row) {
    return "%s.a %s (SELECT b FROM s WHERE a %s %1$s.a)".formatted(row, in(), comparison());
  }

  private String total(Scope scope) {
    String own = scope.rows.head() + pick(".a", ".b");
    String argument =
        random.nextInt(4) == 0 ? "coalesce(%s, %s)".formatted(own, value(scope)) : own;
    String call =
        pick("count(*)", "count(@)", "count(DISTINCT @)", "sum(@)", "min(@)", "max(DISTINCT @)")
            .replace("@", argument);
    String filter =
        random.nextInt(6) == 0 ? " FILTER (WHERE %s <> %s)".formatted(own, value(scope)) : "";
    return pick("int(@)", "int(@)", "int(@ + 1)", "int(coalesce(@, 2))")
        .replace("@", call + filter);
  }

  private String orderedAggregate(Scope outer) {
    String x = name();
    return ("SELECT %s AS a, hash(collect_list(%s.a), collect_list(%s.b)) %% 4 AS b, 1D AS f"
            + " FROM (SELECT * FROM %s ORDER BY %s) %s%s%s")
        .formatted(
            "first(" + x + ".b)",
            x,
            x,
            source(outer),
            order(),
            x,
            where(outer.with(x)),
            pick("", " GROUP BY " + x + ".b"));
  }

  private String window(Scope outer) {
    String x = name();
    Scope scope = outer.with(x);
    String window =
        "OVER (%s ORDER BY %s.b)".formatted(pick("", "PARTITION BY 0 + " + value(scope)), x);
    return "SELECT %s AS a, int(%s %s) AS b, %s.f FROM %s %s%s"
        .formatted(
            pick(x + ".a", "dense_rank() " + window),
            pick("rank()", "count(*)", "sum(" + value(scope) + ")"),
            window,
            x,
            source(outer),
            x,
            where(scope));
  }

  private String with(Scope outer) {
    String cte = name();
    String definition =
        random.nextInt(5) > 0
            ? "%s AS (%s)".formatted(cte, query(outer))
            : "RECURSIVE %s AS ((%s) UNION %s SELECT a + 1, b, f FROM %1$s WHERE a < 3 AND %s)"
                .formatted(cte, query(outer), pick("", "ALL"), condition(outer.deeper().with(cte)));
    return "WITH %s SELECT * FROM (%s)"
        .formatted(definition, query(new Scope(outer.rows, outer.ctes.prepend(cte), outer.depth)));
  }

  private String withoutTable(Scope scope) {
    return random.nextBoolean()
        ? "SELECT " + columns(scope) + where(scope)
        : "SELECT * FROM VALUES (%s, 1, 0D), (2, %s, -0D) AS v(a, b, f)"
            .formatted(atom(scope), atom(scope));
  }

  private String source(Scope scope) {
    if (!scope.ctes.isEmpty() && random.nextBoolean()) {
      return scope.ctes.get(random.nextInt(scope.ctes.size()));
    }
    return scope.depth > 0 && random.nextBoolean()
        ? "(" + query(scope) + ")"
        : pick("r", "r", "r", "s", "s", "s", "k", "k", "e");
  }

  private String columns(Scope scope) {
    return "%s AS a, %s AS b, %s AS f"
        .formatted(value(scope), value(scope), scope.rows.isEmpty() ? "-0D" : row(scope) + ".f");
  }

  private String where(Scope scope) {
    return random.nextInt(4) == 0 ? "" : " WHERE " + condition(scope);
  }

  private String condition(Scope scope) {
    Scope inner = scope.deeper();
    return switch (random.nextInt(scope.depth <= 0 ? 8 : 16)) {
      case 0, 1, 2 -> correlation(scope, pick(".a", ".a", ".b", ".f"));
      case 3, 4, 5 -> "%s %s %s".formatted(value(scope), comparison(), value(scope));
      case 6 -> value(scope) + pick(" IS NULL", " IS NOT NULL");
      case 7 -> "(%s %s %s)".formatted(condition(inner), pick("AND", "OR"), condition(inner));
      case 8, 9 -> "(%s %s %s)".formatted(condition(scope), pick("AND", "OR"), condition(inner));
      case 10, 11 -> "%sEXISTS (%s)".formatted(pick("", "NOT "), query(scope));
      case 12, 13 -> "%s %s (SELECT b FROM (%s))".formatted(value(inner), in(), query(scope));
      case 14 ->
          "(%s, %s) %s (SELECT a, b FROM (%s))"
              .formatted(atom(scope), atom(scope), in(), query(scope));
      default -> "((%s) %s)".formatted(condition(scope), pick("IS NULL", "IS NOT TRUE", "= false"));
    };
  }

  private String correlation(Scope scope, String column) {
    if (scope.rows.size() < 2) {
      return atom(scope) + " <> 2";
    }
    String other = scope.rows.get(1 + random.nextInt(scope.rows.size() - 1));
    return "%s %s %s"
        .formatted(scope.rows.head() + column, pick("=", "=", "=", "<=>", "<"), other + column);
  }

  private String value(Scope scope) {
    Scope inner = scope.deeper();
    return switch (random.nextInt(scope.depth <= 0 ? 11 : 15)) {
      case 8 -> "coalesce(%s, %s)".formatted(value(inner), value(inner));
      case 9 -> scope.rows.isEmpty() ? "1" : "length(string(%s.f)) - 2".formatted(row(scope));
      case 10 -> (mayFail ? "(6 %% %s)" : "(%s + 1)").formatted(atom(scope));
      case 11 ->
          "CASE WHEN %s THEN %s ELSE %s END".formatted(condition(scope), value(scope), atom(scope));
      case 12, 13 -> scalar(scope);
      default -> atom(scope);
    };
  }

  private String scalar(Scope scope) {
    String x = name();
    String rows = "FROM %s %s%s".formatted(source(scope), x, where(scope.deeper().with(x)));
    return switch (random.nextInt(mayFail ? 5 : 3)) {
      case 0, 1 ->
          "(SELECT %s %s%s)"
              .formatted(total(scope.deeper().with(x)), rows, pick("", "", " HAVING count(*) < 2"));
      case 2 -> "(SELECT %s.b %s ORDER BY 1 LIMIT 1 OFFSET %s)".formatted(x, rows, pick("0", "1"));
      default -> "(SELECT %s %s)".formatted(value(scope.deeper().with(x)), rows);
    };
  }

  private String atom(Scope scope) {
    return scope.rows.isEmpty() || random.nextInt(6) == 0
        ? pick("0", "1", "2", "3", "int(NULL)")
        : row(scope) + pick(".a", ".b");
  }

  private String row(Scope scope) {
    return scope.rows.get(random.nextBoolean() ? 0 : random.nextInt(scope.rows.size()));
  }

  private String order() {
    return pick("", "b DESC, ", "a NULLS LAST, ") + EVERY_COLUMN;
  }

  private String limit() {
    return pick("LIMIT 0", "LIMIT 1", "LIMIT 2", "LIMIT 2 OFFSET 1", "LIMIT 9", "OFFSET 2", "");
  }

  private String setOperator() {
    return pick("UNION", "UNION", "INTERSECT", "EXCEPT") + pick("", " ALL");
  }

  private String comparison() {
    return pick("=", "<>", "<", ">=", "<=>");
  }

  private String in() {
    return pick("IN", "NOT IN");
  }

  private String name() {
    return "x" + names++;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
