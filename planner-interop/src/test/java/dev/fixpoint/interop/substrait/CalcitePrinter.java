package dev.fixpoint.interop.substrait;

import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.rel2sql.SqlImplementor;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Prints a Calcite plan for DuckDB with one SELECT for each node, and names that are all different.
 * Calcite's own printer merges the nodes, and then mixes up columns of one name.
 */
final class CalcitePrinter {
  private static final Pattern PLACEHOLDER = Pattern.compile("\"@(\\d+)\"");

  private record Input(String sql, Array<String> columns) {}

  /** The rows that each correlation variable can stand for: one input, or the two of a join. */
  private final Map<CorrelationId, Array<Array<String>>> correlated = new HashMap<>();

  private final Map<Array<String>, RelDataType> rowTypes = new HashMap<>();
  private int aliases;

  String print(RelNode node) {
    if (node instanceof TableScan scan) {
      return "SELECT * FROM "
          + Array.ofAll(scan.getTable().getQualifiedName()).mkString("\"", "\".\"", "\"");
    }
    if (node instanceof Values values) {
      return values(values);
    }
    if (node instanceof SetOp set) {
      return Array.ofAll(set.getInputs())
          .map(input -> "(" + print(input) + ")")
          .mkString(" " + set.kind + (set.all ? " ALL " : " "));
    }
    Array<Input> inputs = Array.ofAll(node.getInputs()).map(this::input);
    node.getVariablesSet().forEach(id -> correlated.put(id, inputs.map(Input::columns)));
    Array<String> columns = inputs.flatMap(Input::columns);
    String from = " FROM " + inputs.head().sql();
    if (node instanceof Project project) {
      return "SELECT "
          + Array.ofAll(project.getProjects()).map(item -> text(item, node, columns)).mkString(", ")
          + from;
    }
    if (node instanceof Filter filter) {
      return "SELECT *" + from + " WHERE " + text(filter.getCondition(), node, columns);
    }
    if (node instanceof Join join) {
      return join(join, inputs, text(join.getCondition(), node, columns));
    }
    return node instanceof Sort sort
        ? "SELECT *" + from + order(sort, columns)
        : aggregate((Aggregate) node, columns, from);
  }

  private Input input(RelNode node) {
    String alias = "t" + aliases++;
    Array<String> columns = Array.tabulate(node.getRowType().getFieldCount(), i -> alias + "_" + i);
    rowTypes.put(columns, node.getRowType());
    return new Input("(" + print(node) + ") " + alias + columns.mkString("(", ", ", ")"), columns);
  }

  private String values(Values values) {
    Array<RelDataType> types =
        Array.ofAll(values.getRowType().getFieldList()).map(field -> field.getType());
    Array<Array<String>> rows =
        Array.ofAll(values.getTuples())
            .map(row -> Array.ofAll(row).map(cell -> text(cell, values, Array.empty())));
    return rows.isEmpty()
        ? "SELECT " + types.map(type -> cast("NULL", type)).mkString(", ") + " WHERE false"
        : rows.map(row -> "SELECT " + row.zipWith(types, CalcitePrinter::cast).mkString(", "))
            .mkString(" UNION ALL ");
  }

  private static String join(Join join, Array<Input> inputs, String condition) {
    String from = "SELECT * FROM " + inputs.head().sql();
    String matches = "EXISTS (SELECT 1 FROM " + inputs.last().sql() + " WHERE " + condition + ")";
    return switch (join.getJoinType()) {
      case SEMI -> from + " WHERE " + matches;
      case ANTI -> from + " WHERE NOT " + matches;
      default ->
          from + " " + join.getJoinType() + " JOIN " + inputs.last().sql() + " ON " + condition;
    };
  }

  private static String order(Sort sort, Array<String> columns) {
    Array<String> keys =
        Array.<RelFieldCollation>ofAll(sort.getCollation().getFieldCollations())
            .map(
                key ->
                    columns.get(key.getFieldIndex())
                        + " "
                        + key.direction.shortString
                        + " NULLS "
                        + key.nullDirection);
    return (keys.isEmpty() ? "" : keys.mkString(" ORDER BY ", ", ", ""))
        + (sort.fetch == null ? "" : " LIMIT " + RexLiteral.intValue(sort.fetch))
        + (sort.offset == null ? "" : " OFFSET " + RexLiteral.intValue(sort.offset));
  }

  private static String aggregate(Aggregate aggregate, Array<String> columns, String from) {
    Array<String> calls =
        Array.ofAll(aggregate.getAggCallList()).map(call -> measure(call, columns));
    return "SELECT "
        + Array.ofAll(aggregate.getGroupSet()).map(columns::get).appendAll(calls).mkString(", ")
        + from
        + Array.<ImmutableBitSet>ofAll(aggregate.getGroupSets())
            .map(set -> Array.ofAll(set).map(columns::get).mkString("(", ", ", ")"))
            .mkString(" GROUP BY GROUPING SETS (", ", ", ")");
  }

  private static String measure(AggregateCall call, Array<String> columns) {
    return call.getAggregation().getName()
        + Array.ofAll(call.getArgList())
            .map(columns::get)
            .mkString(call.isDistinct() ? "(DISTINCT " : "(", ", ", ")")
        + (call.hasFilter() ? " FILTER (" + columns.get(call.filterArg) + ")" : "");
  }

  private static String cast(String value, RelDataType type) {
    return "CAST("
        + value
        + " AS "
        + Isthmus.DUCKDB.getCastSpec(type).toSqlString(Isthmus.DUCKDB)
        + ")";
  }

  /** Calcite prints the expression, with placeholders for the parts that it cannot print alone. */
  private String text(RexNode expression, RelNode node, Array<String> columns) {
    List<String> parts = columns.toJavaList();
    RexShuttle replacement =
        new RexShuttle() {
          private RexNode placeholder(String text, RexNode original) {
            parts.add("(" + text + ")");
            return new RexInputRef(parts.size() - 1, original.getType());
          }

          @Override
          public RexNode visitSubQuery(RexSubQuery query) {
            String operand =
                query.operands.isEmpty()
                    ? ""
                    : "(" + text(query.operands.get(0), node, columns) + ") ";
            String keyword = query.isA(SqlKind.SCALAR_QUERY) ? "" : query.getKind().name();
            return placeholder(operand + keyword + " (" + print(query.rel) + ")", query);
          }

          @Override
          public RexNode visitFieldAccess(RexFieldAccess access) {
            RexCorrelVariable row = (RexCorrelVariable) access.getReferenceExpr();
            Array<String> outer =
                correlated
                    .get(row.id)
                    .filter(each -> rowTypes.get(each).equals(row.getType()))
                    .single();
            return placeholder(outer.get(access.getField().getIndex()), access);
          }

          @Override
          public RexNode visitLiteral(RexLiteral literal) {
            if (!SqlTypeUtil.isInterval(literal.getType())) {
              return literal;
            }
            String unit =
                literal.getType().getIntervalQualifier().isYearMonth() ? "months" : "milliseconds";
            return placeholder("to_" + unit + "(" + literal.getValueAs(Long.class) + ")", literal);
          }

          /** DuckDB gives these other types than Calcite, or has them only as operators. */
          @Override
          public RexNode visitCall(RexCall call) {
            String infix =
                switch (call.getKind()) {
                  case DIVIDE -> SqlTypeUtil.isIntType(call.getType()) ? "//" : "/";
                  case PLUS -> SqlTypeUtil.isDate(call.getType()) ? "+" : null;
                  case BITAND -> "&";
                  case BITOR -> "|";
                  default -> null;
                };
            if (infix == null) {
              return super.visitCall(call);
            }
            String result =
                Array.ofAll(call.operands)
                    .map(side -> "(" + text(side, node, columns) + ")")
                    .mkString(infix);
            return placeholder(cast(result, call.getType()), call);
          }
        };
    RexNode plain =
        RexUtil.expandSearch(node.getCluster().getRexBuilder(), null, expression)
            .accept(replacement);
    String sql =
        new SqlImplementor.SimpleContext(
                Isthmus.DUCKDB, i -> new SqlIdentifier("@" + i, SqlParserPos.ZERO))
            .toSql(null, plain)
            .toSqlString(Isthmus.DUCKDB)
            .getSql();
    return PLACEHOLDER
        .matcher(sql)
        .replaceAll(found -> Matcher.quoteReplacement(parts.get(Integer.parseInt(found.group(1)))));
  }
}
