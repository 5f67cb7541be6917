package dev.fixpoint.analyzer.lineage;

import dev.fixpoint.analysis.ColumnOrigin;
import dev.fixpoint.analyzer.context.Usage;
import dev.fixpoint.analyzer.lineage.ValuePart.Kind;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Values;
import dev.fixpoint.type.MapType;
import dev.fixpoint.write.TableWrite;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each column of a plan is: a table's column, or the value of one or more expressions. */
public final class ColumnDefinitions {
  /** A column takes this part of an expression, as that of {@code explode} takes the elements. */
  record Definition(Expression value, ValuePart part) {}

  private final Map<Integer, ColumnOrigin> origins = new HashMap<>();
  private final Map<Integer, List<Definition>> definitions = new HashMap<>();
  private final Map<Integer, Column> copies = new HashMap<>();
  private final Map<Integer, GroupingSets> byGroupingId = new HashMap<>();
  private final Map<Integer, RecursiveUnion> recursions = new HashMap<>();

  /** The uses also cover the tables that an error has kept out of the plan. */
  public ColumnDefinitions(LogicalPlan plan, List<Usage.Use> uses) {
    for (Usage.Use use : uses) {
      if (use.entry() instanceof Table table) {
        addTable(table, use.columns());
      }
    }
    plan.forEachWithSubqueries(this::add);
  }

  /** The table column that a column is an unchanged copy of. */
  public Option<ColumnOrigin> originOf(Column column) {
    Column original = column;
    while (copies.containsKey(original.id())) {
      original = copies.get(original.id());
    }
    return Option.of(tableColumn(original));
  }

  @Nullable ColumnOrigin tableColumn(Column column) {
    return origins.get(column.id());
  }

  List<Definition> of(Column column) {
    return definitions.getOrDefault(column.id(), List.of());
  }

  /** The node whose grouping id an expression is. */
  @Nullable GroupingSets groupingSetsOf(Expression groupingId) {
    return groupingId instanceof Column column ? byGroupingId.get(column.id()) : null;
  }

  private void addTable(Table table, Array<Column> columns) {
    // A write that evolves the schema has more columns than its table.
    for (int i = 0; i < Math.min(columns.size(), table.columns().size()); i++) {
      origins.put(columns.get(i).id(), new ColumnOrigin(table, table.columns().get(i)));
    }
  }

  private void add(LogicalPlan node) {
    for (Expression root : node.expressions()) {
      if (root instanceof Alias alias) {
        defineAsOnly(alias.column(), alias.expression());
      }
    }
    if (node instanceof Relation relation) {
      for (Column column : relation.output()) {
        origins.put(column.id(), new ColumnOrigin(relation.table(), relation.sourceOf(column)));
      }
    } else if (node instanceof TableWrite write) {
      addTable(write.table(), write.target().row());
    } else if (node instanceof CombiningPlan combining) {
      addCombining(combining);
    } else if (node instanceof RecursiveRef ref && recursions.containsKey(ref.unionId())) {
      defineEach(ref.output(), recursions.get(ref.unionId()).output());
    } else if (node instanceof CteRef ref) {
      ref.output().forEachWithIndex((column, i) -> defineAsOnly(column, ref.sources().get(i)));
    } else if (node instanceof Values values) {
      values.rows().forEach(row -> defineEach(values.output(), row));
    } else if (node instanceof GroupingSets sets) {
      byGroupingId.put(sets.groupingId().id(), sets);
    } else if (node instanceof Generate generate) {
      addGenerated(generate.generator(), generate.generated());
    }
  }

  /** The right side of EXCEPT only removes rows: none of its values is in the result. */
  private void addCombining(CombiningPlan node) {
    boolean isExcept =
        node instanceof SetOperation operation && operation.type() == SetOperation.Type.EXCEPT;
    for (LogicalPlan input : isExcept ? node.children().take(1) : node.children()) {
      defineEach(node.output(), input.output());
    }
    if (node instanceof RecursiveUnion union) {
      recursions.put(union.id(), union);
    }
  }

  private void addGenerated(GeneratorCall generator, Array<Column> columns) {
    Array<Expression> arguments = generator.arguments();
    switch (BuiltInNames.of(generator)) {
      case "explode" -> defineEntries(columns, arguments.head());
      case "posexplode" -> {
        define(columns.head(), arguments.head(), ValuePart.SIZE);
        defineEntries(columns.tail(), arguments.head());
      }
      case "inline" ->
          columns.forEachWithIndex(
              (column, i) ->
                  define(
                      column,
                      arguments.head(),
                      ValuePart.WHOLE.inside(Kind.FIELD, i).inside(Kind.ELEMENT)));
      case "stack" ->
          arguments
              .tail()
              .forEachWithIndex(
                  (cell, i) -> define(columns.get(i % columns.size()), cell, ValuePart.WHOLE));
      default -> columns.forEach(column -> define(column, generator, ValuePart.WHOLE));
    }
  }

  private void defineEntries(Array<Column> columns, Expression collection) {
    if (collection.type() instanceof MapType) {
      define(columns.get(0), collection, ValuePart.WHOLE.inside(Kind.MAP_KEY));
      define(columns.get(1), collection, ValuePart.WHOLE.inside(Kind.MAP_VALUE));
    } else {
      define(columns.head(), collection, ValuePart.WHOLE.inside(Kind.ELEMENT));
    }
  }

  private void defineEach(Array<Column> columns, Array<? extends Expression> values) {
    columns.forEachWithIndex((column, i) -> define(column, values.get(i), ValuePart.WHOLE));
  }

  private void defineAsOnly(Column column, Expression value) {
    define(column, value, ValuePart.WHOLE);
    if (value instanceof Column original) {
      copies.put(column.id(), original);
    }
  }

  private void define(Column column, Expression value, ValuePart part) {
    if (!(value instanceof Literal)) {
      definitions
          .computeIfAbsent(column.id(), id -> new ArrayList<>())
          .add(new Definition(value, part));
    }
  }
}
