package dev.fixpoint.testkit.optimizer;

import dev.fixpoint.testkit.optimizer.SqlTables.Field;
import dev.fixpoint.testkit.optimizer.SqlTables.Kind;
import io.vavr.collection.Array;
import java.util.function.Supplier;

/** Generates the text of expressions over some fields. */
final class SqlExpressions extends SqlGenerator {
  private final Array<Field> fields;

  /** Where subqueries come from; null where there may be none. */
  private final SqlQueries queries;

  SqlExpressions(SqlGenerator parent, Array<Field> fields, SqlQueries queries) {
    super(parent.random, parent.portable);
    this.fields = fields;
    this.queries = queries;
  }

  String field(Kind kind) {
    Array<Field> candidates = fields.filter(field -> field.kind() == kind);
    return candidates.isEmpty() ? kind.value(random, 5) : pick(candidates).sql();
  }

  String value(Kind kind, int depth) {
    if (depth <= 0 || percent(45)) {
      return percent(78) ? field(kind) : kind.value(random, 10);
    }
    Supplier<String> operand = () -> value(kind, depth - 1);
    return switch (random.nextInt(10)) {
      case 0 ->
          "CASE WHEN %s THEN %s%s END"
              .formatted(
                  predicate(depth - 1), operand.get(), percent(70) ? " ELSE " + operand.get() : "");
      case 1 ->
          "CASE %s WHEN %s THEN %s ELSE %s END"
              .formatted(operand.get(), operand.get(), operand.get(), operand.get());
      case 2, 3 ->
          "%s(%s, %s)"
              .formatted(
                  oneOf("coalesce", "coalesce", "nullif", "greatest", "least"),
                  operand.get(),
                  operand.get());
      case 4 -> queries == null ? operand.get() : queries.scalarSubquery(kind, fields);
      default -> operation(kind, operand, depth - 1);
    };
  }

  private String operation(Kind kind, Supplier<String> operand, int depth) {
    return switch (kind) {
      case INT ->
          switch (random.nextInt(portable ? 6 : 8)) {
            case 0 -> oneOf("abs", "-") + "(" + operand.get() + ")";
            case 1 -> "length(" + value(Kind.TEXT, depth) + ")";
            case 2 -> "(%s %% nullif(%s, 0))".formatted(operand.get(), operand.get());
            case 6 -> "(%s %s %s)".formatted(operand.get(), oneOf("%", "DIV"), operand.get());
            case 7 -> "try_cast(" + value(Kind.TEXT, depth) + " AS INT)";
            default -> "(%s %s %s)".formatted(operand.get(), oneOf("+", "-", "*"), operand.get());
          };
      case TEXT ->
          switch (random.nextInt(4)) {
            case 0 -> oneOf("upper", "lower", "trim", "reverse") + "(" + operand.get() + ")";
            case 1 -> "substring(%s, %s, 1)".formatted(operand.get(), oneOf("1", "2"));
            case 2 -> "CAST(" + value(Kind.INT, depth) + " AS STRING)";
            default -> "(%s || %s)".formatted(operand.get(), operand.get());
          };
      case DOUBLE ->
          switch (random.nextInt(portable ? 3 : 4)) {
            case 0 -> "CAST(" + value(Kind.INT, depth) + " AS DOUBLE)";
            case 3 -> "(%s / %s)".formatted(value(Kind.INT, depth), operand.get());
            default -> "(%s %s %s)".formatted(operand.get(), oneOf("+", "-", "*"), operand.get());
          };
    };
  }

  String predicate(int depth) {
    Kind kind = anyKind();
    Supplier<String> operand = () -> value(kind, depth - 1);
    String not = percent(35) ? "NOT " : "";
    String text =
        switch (random.nextInt(depth <= 0 ? 9 : 18)) {
          case 0 -> "%s IS %sNULL".formatted(operand.get(), not);
          case 1 ->
              "%s %sIN (%s)"
                  .formatted(
                      operand.get(),
                      not,
                      Array.fill(1 + random.nextInt(3), () -> kind.value(random, 15))
                          .mkString(", "));
          case 2 ->
              "%s %sBETWEEN %s AND %s".formatted(operand.get(), not, operand.get(), operand.get());
          case 3 ->
              "%s %sLIKE '%s'"
                  .formatted(
                      value(Kind.TEXT, depth - 1),
                      not,
                      oneOf("a%", "%b", "_", "%", "a", "a_%", "%a%"));
          case 4 ->
              "%s %s %s"
                  .formatted(
                      value(Kind.INT, depth - 1),
                      comparison(),
                      oneOf("1.5", "1.0", field(Kind.DOUBLE)));
          case 9, 10 -> predicate(depth - 1) + " AND " + predicate(depth - 1);
          case 11, 12 -> predicate(depth - 1) + " OR " + predicate(depth - 1);
          case 13 -> "NOT " + predicate(depth - 1);
          case 14 -> "%s IS %s%s".formatted(predicate(depth - 1), not, oneOf("TRUE", "FALSE"));
          case 15, 16, 17 -> queries == null ? predicate(depth - 1) : subquery(kind, not);
          default -> "%s %s %s".formatted(operand.get(), comparison(), operand.get());
        };
    return "(" + text + ")";
  }

  private String subquery(Kind kind, String not) {
    return switch (random.nextInt(3)) {
      case 0 -> not + "EXISTS " + queries.subquery(kind, fields);
      case 1 -> "%s %sIN %s".formatted(field(kind), not, queries.subquery(kind, fields));
      default ->
          "%s %s %s".formatted(field(kind), comparison(), queries.scalarSubquery(kind, fields));
    };
  }

  String comparison() {
    return oneOf(
        "=", "=", "=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM");
  }

  Kind anyKind() {
    return pick(SqlTables.FIELDS).kind();
  }

  /** Its argument always names a field, or it would belong to no query in particular. */
  String aggregate(Kind kind, boolean allowsClauses) {
    String distinct = allowsClauses && percent(20) ? "DISTINCT " : "";
    String argument =
        percent(75) ? field(kind) : "coalesce(%s, %s)".formatted(field(kind), value(kind, 1));
    String call =
        switch (kind) {
          case INT ->
              percent(25)
                  ? "count(*)"
                  : oneOf("count", "sum", "sum", "min", "max") + "(" + distinct + argument + ")";
          case TEXT -> oneOf("min", "max") + "(" + argument + ")";
          case DOUBLE -> oneOf("min", "max", "sum") + "(" + distinct + argument + ")";
        };
    return allowsClauses && percent(12) ? call + " FILTER (WHERE " + predicate(0) + ")" : call;
  }

  String window(Kind kind) {
    String partition = percent(60) ? "PARTITION BY " + field(anyKind()) + " " : "";
    String order = "ORDER BY " + sortKey(field(Kind.INT));
    if (kind == Kind.INT && percent(40)) {
      return "%s() OVER (%s%s)"
          .formatted(
              portable ? oneOf("rank", "dense_rank") : oneOf("rank", "row_number"),
              partition,
              order);
    }
    String frame =
        oneOf(
            "",
            "",
            " RANGE BETWEEN 1 PRECEDING AND CURRENT ROW",
            " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING");
    return "%s OVER (%s%s)"
        .formatted(aggregate(kind, false), partition, percent(70) ? order + frame : "");
  }

  /** The engines differ in where NULL goes by default. */
  String sortKey(String key) {
    return key
        + oneOf("", " DESC")
        + (portable || percent(30) ? oneOf(" NULLS FIRST", " NULLS LAST") : "");
  }
}
