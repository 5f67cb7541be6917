package dev.fixpoint.testkit.report;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Hint;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.With;
import io.vavr.collection.Array;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes Java statements that build a plan with its tables, from exported classes alone. */
public final class JavaCase {
  private final Map<Integer, String> columns = new LinkedHashMap<>();
  private final Array<Table> tables;
  private final StringBuilder statements = new StringBuilder();
  private final JavaExpressions expressions = new JavaExpressions(this::column, this::plan);
  private int plans;

  private JavaCase(Array<Table> tables) {
    this.tables = tables;
  }

  /** The statements end by declaring {@code plan}. What an engine has added needs filling in. */
  public static String of(LogicalPlan plan) {
    JavaCase source = new JavaCase(PlanTables.of(plan));
    source.tables.forEach(source::declare);
    String root = source.construction(plan);
    return source.statements + "LogicalPlan plan = " + root + ";\n";
  }

  private void declare(Table table) {
    Array<String> declared =
        table
            .columns()
            .map(
                column ->
                    "TableColumn.of(%s, %s)%s"
                        .formatted(
                            JavaValues.string(column.name()),
                            JavaValues.type(column.type()),
                            column.isNullable() ? "" : ".notNull()"));
    Array<String> rows =
        PlanTables.rows(table)
            .map(
                row ->
                    table
                        .columns()
                        .zipWithIndex((column, i) -> JavaValues.value(row.get(i), column.type())))
            .map(JavaValues::list);
    statements.append(
        "Table %s = Table.of(TableName.of(%s), %s)"
            .formatted(
                nameOf(table), JavaValues.string(table.name().name()), declared.mkString(", ")));
    table
        .uniqueKeys()
        .forEach(
            key ->
                statements.append(
                    "\n    .withUniqueKey(" + JavaValues.array(key.map(JavaValues::string)) + ")"));
    statements
        .append("\n    .withRows(")
        .append(rows.mkString("List.<List<Object>>of(", ", ", ")"))
        .append(");\n");
  }

  private String nameOf(Table table) {
    return "table" + (tables.indexWhere(other -> other.name().equals(table.name())) + 1);
  }

  private String column(Column column) {
    return columns.computeIfAbsent(
        column.id(),
        id -> {
          String name = (column.name().matches("[a-z]") ? column.name() : "c") + id;
          statements.append(
              "Column %s = new Column(%d, %s, %s);\n"
                  .formatted(
                      name, id, JavaValues.string(column.name()), JavaValues.type(column.type())));
          return name;
        });
  }

  private String plan(LogicalPlan node) {
    String construction = construction(node);
    String name = "input" + ++plans;
    statements.append("LogicalPlan " + name + " = " + construction + ";\n");
    return name;
  }

  private String construction(LogicalPlan node) {
    Array<String> inputs = node.children().map(this::plan);
    if (node instanceof UnaryPlan) {
      return unary(node, inputs.head());
    } else if (node instanceof JoinPlan join) {
      String sides = inputs.append(expressions.of(join.condition())).mkString(", ");
      String kind = join.getClass().getSimpleName();
      return join.type() == JoinType.MARK
          ? JavaValues.call(
              kind + ".mark", sides, expressions.of(join.markTest()), column(join.markColumn()))
          : JavaValues.call("new " + kind, "JoinType." + join.type(), sides);
    } else if (node instanceof With with) {
      return create(node, with.id(), JavaValues.string(with.name()), inputs.mkString(", "));
    }
    String output = expressions.all(node.output());
    if (node instanceof Relation relation) {
      return create(node, nameOf(relation.table()), output);
    } else if (node instanceof Values values) {
      return JavaValues.call(
          "Values.of", output, JavaValues.array(values.rows().map(expressions::all)));
    } else if (node instanceof Union) {
      return create(node, JavaValues.array(inputs), output);
    } else if (node instanceof SetOperation operation) {
      return create(
          node,
          "SetOperation.Type." + operation.type(),
          operation.isAll(),
          inputs.mkString(", "),
          output);
    } else if (node instanceof CteRef ref) {
      return create(
          node, ref.cteId(), JavaValues.string(ref.name()), output, expressions.all(ref.sources()));
    } else if (node instanceof RecursiveUnion union) {
      return create(
          node, union.id(), union.isAll(), union.maxLevels(), inputs.mkString(", "), output);
    } else if (node instanceof RecursiveRef ref) {
      return create(node, ref.unionId(), output);
    }
    return create(node, node.expressions().map(expressions::of).appendAll(inputs).mkString(", "));
  }

  private String unary(LogicalPlan node, String child) {
    if (node instanceof Filter filter) {
      return create(node, expressions.of(filter.condition()), child);
    } else if (node instanceof Limit limit) {
      return create(
          node,
          limit.count() == Limit.ALL ? "Limit.ALL" : limit.count() + "L",
          limit.offset(),
          child);
    } else if (node instanceof Aggregate aggregate) {
      String aggregates = expressions.all(aggregate.aggregates());
      return aggregate.isGlobal()
          ? JavaValues.call("Aggregate.global", aggregates, child)
          : JavaValues.call(
              "Aggregate.grouped", expressions.all(aggregate.keys()), aggregates, child);
    } else if (node instanceof GroupingSets sets) {
      String positions = JavaValues.array(sets.sets().map(JavaValues::array));
      return create(
          node,
          expressions.all(sets.keys()),
          positions,
          column(sets.groupingId()),
          expressions.all(sets.aggregates()),
          child);
    } else if (node instanceof Generate generate) {
      return create(
          node, expressions.of(generate.generator()), expressions.all(generate.generated()), child);
    } else if (node instanceof Hint hint) {
      return create(node, JavaValues.string(hint.name()), expressions.all(hint.arguments()), child);
    } else if (node instanceof SubqueryAlias alias) {
      return create(node, JavaValues.array(alias.name().map(JavaValues::string)), child);
    }
    return node instanceof Distinct || node instanceof Barrier
        ? create(node, child)
        : create(node, expressions.all(node.expressions()), child);
  }

  private static String create(LogicalPlan node, Object... arguments) {
    return JavaValues.call("new " + node.getClass().getSimpleName(), arguments);
  }
}
