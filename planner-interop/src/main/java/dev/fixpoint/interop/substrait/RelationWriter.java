package dev.fixpoint.interop.substrait;

import static dev.fixpoint.type.DataTypes.INT;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.interop.substrait.function.RexOperators;
import dev.fixpoint.interop.substrait.message.Document;
import dev.fixpoint.interop.substrait.message.SortKey;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.interop.substrait.message.TypedRel;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the nodes of one lowered plan. */
final class RelationWriter {
  private final Function<Table, Array<String>> tableNames;
  private final Document document;
  private final RexWriter expressions;
  private final AggregateRelWriter aggregates;
  private final WindowWriter windows;
  private final CteRelWriter ctes;

  RelationWriter(Document document, Routines routines, Function<Table, Array<String>> tableNames) {
    this.tableNames = tableNames;
    this.document = document;
    this.expressions = new RexWriter(document, routines, this::write);
    this.aggregates = new AggregateRelWriter(document, expressions);
    this.windows = new WindowWriter(document, expressions);
    this.ctes = new CteRelWriter(document, this::write);
  }

  RexWriter expressions() {
    return expressions;
  }

  /**
   * @param outer the row of the query around a subquery
   */
  Layout write(LogicalPlan plan, @Nullable FieldScope outer) {
    document.spend(plan instanceof Values ? plan.expressions().size() : plan.output().size());
    if (plan instanceof Relation relation) {
      return read(relation);
    }
    if (plan instanceof Values values) {
      return values(values, outer);
    }
    if (plan instanceof Join join) {
      return join(join, outer);
    }
    if (plan instanceof Union || plan instanceof SetOperation) {
      return combine(plan, outer);
    }
    if (plan instanceof With with) {
      ctes.define(with);
      return write(with.body(), outer);
    }
    if (plan instanceof CteRef reference) {
      return ctes.read(reference, outer);
    }
    if (plan instanceof UnaryPlan unary && !(plan instanceof Generate)) {
      return above(unary, new FieldScope(write(unary.child(), outer), outer));
    }
    throw lacking(plan);
  }

  private Layout above(UnaryPlan plan, FieldScope scope) {
    Layout input = scope.row();
    TypedRel rows = input.rows();
    if (plan instanceof Project project) {
      return new Layout(
          rows.project(expressions.writeAll(project.items(), scope)), project.output());
    }
    if (plan instanceof Filter filter) {
      return input.with(rows.filter(expressions.write(filter.condition(), scope)));
    }
    if (plan instanceof Sort sort) {
      Array<SortKey> keys = expressions.sortKeys(sort.keys(), scope);
      return keys.isEmpty() ? input : input.with(rows.sort(keys));
    }
    if (plan instanceof Limit limit) {
      return input.with(
          rows.fetch(
              limit.offset(),
              Option.when(limit.count() != Limit.ALL, limit.count()),
              document.usesOlderFields()));
    }
    if (plan instanceof Aggregate aggregate) {
      return aggregates.write(aggregate, scope);
    }
    if (plan instanceof GroupingSets sets) {
      return aggregates.write(sets, scope);
    }
    if (plan instanceof Window window) {
      return windows.write(window, scope);
    }
    if (plan instanceof SubqueryAlias || plan instanceof Advice || plan instanceof Barrier) {
      return input;
    }
    throw lacking(plan);
  }

  private static SqlException lacking(LogicalPlan plan) {
    if (plan instanceof Generate generate) {
      return TypeMessages.lacking("the generator " + generate.generator().displayName());
    }
    if (plan instanceof RecursiveUnion) {
      return TypeMessages.lacking("a recursive CTE");
    }
    return TypeMessages.lacking(
        plan instanceof LateralJoin
            ? "a lateral join that was not optimized"
            : "the node " + plan.kind());
  }

  /** A column of a type that Substrait lacks keeps its place in the schema, but cannot be read. */
  private Layout read(Relation relation) {
    Array<Column> schema =
        relation
            .output()
            .map(
                column ->
                    TypeMessages.has(column.type())
                        ? column
                        : new Column(column.id(), column.name(), DataTypes.BINARY));
    Table table = relation.table();
    if (!table.readOptions().isEmpty()) {
      throw SqlException.unsupported("in Substrait, " + table.readOptions());
    }
    TypedRel rows =
        TypedRel.table(
            tableNames.apply(table), schema, table.columns().map(TableColumn::isNullable));
    return new Layout(rows, schema)
        .select(relation.output().filter(column -> TypeMessages.has(column.type())));
  }

  private Layout values(Values values, @Nullable FieldScope outer) {
    if (values.expressions().forAll(Literal.class::isInstance)) {
      Array<Array<Literal>> rows = values.rows().map(row -> row.map(Literal.class::cast));
      return new Layout(
          TypedRel.constants(values.output(), rows, document.usesOlderFields()), values.output());
    }
    FieldScope scope = new FieldScope(write(Values.oneRow(), outer), outer);
    Array<TypedRel> rows =
        values.rows().map(row -> scope.row().rows().project(expressions.writeAll(row, scope)));
    return new Layout(rows.size() == 1 ? rows.head() : TypedRel.unionAll(rows), values.output());
  }

  private Layout join(Join join, @Nullable FieldScope outer) {
    Layout left = write(join.left(), outer);
    Layout right = write(join.right(), outer);
    Layout pairs =
        new Layout(left.rows().cross(right.rows()), left.columns().appendAll(right.columns()));
    if (join.type() == JoinType.INNER && !join.hasCondition()) {
      return pairs;
    }
    Value condition = expressions.write(join.condition(), new FieldScope(pairs, outer));
    return (join.type().outputsRight() ? pairs : left)
        .with(left.rows().join(join.type(), right.rows(), condition));
  }

  private Layout combine(LogicalPlan plan, @Nullable FieldScope outer) {
    Array<TypedRel> inputs =
        plan.children().map(input -> aligned(write(input, outer), input.output()));
    if (!(plan instanceof SetOperation operation)) {
      return new Layout(TypedRel.unionAll(inputs), plan.output());
    }
    return new Layout(
        operation.type() == SetOperation.Type.INTERSECT
            ? inputs.head().intersect(inputs.last(), operation.isAll())
            : inputs.head().except(inputs.last(), operation.isAll()),
        plan.output());
  }

  /** Inputs without columns must still agree in their one field. */
  private static TypedRel aligned(Layout input, Array<Column> columns) {
    return columns.isEmpty()
        ? input.rows().project(Array.of(RexOperators.number(0, INT)))
        : input.select(columns).rows();
  }
}
