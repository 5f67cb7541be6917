package dev.fixpoint.testkit.optimizer;

import dev.fixpoint.testkit.optimizer.SqlTables.Field;
import dev.fixpoint.testkit.optimizer.SqlTables.Kind;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/**
 * Generates the text of queries. Each has the tables' columns, so any can stand where a table does.
 */
final class SqlQueries extends SqlGenerator {
  private record From(String sql, Array<Field> fields) {}

  private Array<String> tables = SqlTables.NAMES;
  private int aliases;

  /** How many more tables, derived tables and subqueries the query may get. */
  private int budget;

  private SqlQueries(Random random, boolean portable) {
    super(random, portable);
    this.budget = 1 + random.nextInt(4);
  }

  static String anyQuery(Random random) {
    return new SqlQueries(random, false).statement();
  }

  static String portableQuery(Random random) {
    return new SqlQueries(random, true).statement();
  }

  private String statement() {
    if (!percent(18)) {
      return query(Array.empty());
    }
    String definition =
        percent(80)
            ? "WITH w AS (" + query(Array.empty()) + ") "
            : "WITH RECURSIVE w AS (SELECT * FROM t UNION ALL SELECT a + 1, b, s, d FROM w WHERE a < 2) ";
    tables = Array.of("w", "w", "w", "t", "u");
    budget++;
    return definition + query(Array.empty());
  }

  String subquery(Kind kind, Array<Field> outer) {
    From from = correlated(outer);
    return "(SELECT "
        + new SqlExpressions(this, from.fields(), null).value(kind, 1)
        + from.sql()
        + ")";
  }

  String scalarSubquery(Kind kind, Array<Field> outer) {
    From from = correlated(outer);
    SqlExpressions own = new SqlExpressions(this, from.fields(), null);
    if (percent(20)) {
      String value = own.field(kind);
      return "(SELECT "
          + value
          + from.sql()
          + (portable || percent(70) ? " ORDER BY " + own.sortKey(value) + " LIMIT 1)" : ")");
    }
    return "(SELECT "
        + own.aggregate(kind, true)
        + from.sql()
        + (percent(15) ? " HAVING count(*) < 2)" : ")");
  }

  private From correlated(Array<Field> outer) {
    budget--;
    Array<Field> visible = percent(75) ? outer : Array.empty();
    From from = from(visible);
    return new From(" FROM " + from.sql() + where(from.fields(), visible), from.fields());
  }

  private String query(Array<Field> outer) {
    String body = select(outer);
    if (budget > 0 && percent(20)) {
      budget--;
      String operator = oneOf("UNION", "UNION", "INTERSECT", "EXCEPT") + oneOf("", " ALL");
      body = "(" + body + ") " + operator + " (" + select(outer) + ")";
    }
    if (percent(80)) {
      return body;
    }
    SqlExpressions keys = new SqlExpressions(this, SqlTables.FIELDS, null);
    int keyCount = portable ? SqlTables.FIELDS.size() : random.nextInt(3);
    String order =
        keyCount == 0
            ? ""
            : Array.rangeClosed(1, keyCount)
                .map(i -> keys.sortKey(i.toString()))
                .mkString(" ORDER BY ", ", ", "");
    return body
        + order
        + oneOf(" LIMIT 1", " LIMIT 2", " LIMIT 2 OFFSET 1", " LIMIT 0", " OFFSET 1", "");
  }

  private String select(Array<Field> outer) {
    From from = from(outer);
    String source = " FROM " + from.sql() + where(from.fields(), outer);
    SqlExpressions plain = new SqlExpressions(this, from.fields(), null);
    if (percent(28)) {
      // DuckDB can lose the row of an empty grouping set in a correlated query.
      return grouped(plain, source, !portable || outer.isEmpty());
    }
    boolean windows = percent(18);
    return "SELECT "
        + (percent(15) ? "DISTINCT " : "")
        + items(
            kind ->
                windows && percent(40)
                    ? plain.window(kind)
                    : over(from.fields()).value(kind, percent(50) ? 0 : 2))
        + source;
  }

  private String grouped(SqlExpressions rows, String source, boolean withSets) {
    Array<Field> keys =
        Array.fill(random.nextInt(3), rows::anyKind)
            .map(kind -> new Field(rows.field(kind), kind))
            .distinct();
    String list = keys.map(Field::sql).mkString(", ");
    String groupBy =
        keys.isEmpty()
            ? ""
            : !withSets
                ? " GROUP BY " + list
                : " GROUP BY "
                    + oneOf(
                        list,
                        list,
                        list,
                        "ROLLUP (" + list + ")",
                        "CUBE (" + list + ")",
                        "GROUPING SETS ((" + list + "), ())");
    SqlExpressions groups =
        new SqlExpressions(
            this,
            keys.appendAll(
                Array.of(Kind.values()).map(kind -> new Field(rows.aggregate(kind, true), kind))),
            null);
    String having = percent(30) ? " HAVING " + groups.predicate(1) : "";
    return "SELECT "
        + items(
            kind ->
                kind == Kind.TEXT && keys.isEmpty()
                    ? rows.aggregate(kind, true)
                    : groups.value(kind, 1))
        + source
        + groupBy
        + having;
  }

  private String items(Function<Kind, String> values) {
    return SqlTables.FIELDS
        .map(field -> values.apply(field.kind()) + " AS " + field.sql())
        .mkString(", ");
  }

  private String where(Array<Field> own, Array<Field> outer) {
    List<String> conjuncts = new ArrayList<>();
    if (!outer.isEmpty() && percent(80)) {
      conjuncts.add(link(own, outer));
    }
    if (percent(50)) {
      conjuncts.add(over(percent(30) ? own.appendAll(outer) : own).predicate(2));
    }
    if (!portable && aliases == 1 && percent(8)) {
      conjuncts.add("rand() < 0.5");
    }
    return conjuncts.isEmpty()
        ? ""
        : " WHERE " + String.join(percent(85) ? " AND " : " OR ", conjuncts);
  }

  /** DuckDB cannot correlate an input of an outer join, nor unnest a subquery in its condition. */
  private From from(Array<Field> outer) {
    From from = source(portable ? Array.empty() : outer);
    while (budget > 0 && percent(45)) {
      budget--;
      String type =
          oneOf(
              "INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL", "CROSS", "SEMI", "ANTI",
              "LATERAL");
      boolean lateral = type.equals("LATERAL");
      From right = lateral ? derived(from.fields()) : source(Array.empty());
      Array<Field> both = from.fields().appendAll(right.fields());
      String more =
          percent(35)
              ? oneOf(" AND ", " AND ", " OR ")
                  + (portable ? new SqlExpressions(this, both, null) : over(both)).predicate(1)
              : "";
      String join =
          lateral
              ? oneOf(" INNER", " LEFT") + " JOIN LATERAL " + right.sql() + " ON TRUE"
              : " "
                  + type
                  + " JOIN "
                  + right.sql()
                  + (type.equals("CROSS")
                      ? ""
                      : " ON " + link(from.fields(), right.fields()) + more);
      from =
          new From(
              from.sql() + join, type.equals("SEMI") || type.equals("ANTI") ? from.fields() : both);
    }
    return from;
  }

  private String link(Array<Field> left, Array<Field> right) {
    SqlExpressions first = new SqlExpressions(this, left, null);
    Kind kind = first.anyKind();
    return "(%s %s %s)"
        .formatted(
            first.field(kind),
            percent(65) ? "=" : first.comparison(),
            new SqlExpressions(this, right, null).field(kind));
  }

  private From source(Array<Field> outer) {
    if (budget > 0 && percent(40)) {
      budget--;
      return derived(outer);
    }
    return aliased(pick(tables));
  }

  private From derived(Array<Field> outer) {
    aliases++;
    return aliased("(" + query(outer) + ")");
  }

  private From aliased(String relation) {
    String alias = "r" + ++aliases;
    return new From(
        relation + " AS " + alias,
        SqlTables.FIELDS.map(field -> new Field(alias + "." + field.sql(), field.kind())));
  }

  private SqlExpressions over(Array<Field> fields) {
    return new SqlExpressions(this, fields, budget > 0 ? this : null);
  }
}
