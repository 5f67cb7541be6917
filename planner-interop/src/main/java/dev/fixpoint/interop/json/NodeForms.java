package dev.fixpoint.interop.json;

import dev.fixpoint.catalog.ScanSource;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Hint;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.ParameterizedLimit;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Repartition;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.scan.Scan;
import io.vavr.collection.Array;

/** The stored form of each built-in node of a query. */
final class NodeForms {
  private NodeForms() {}

  static Array<StoredForm<?>> all() {
    return leaves().appendAll(rowOperators()).appendAll(groupings()).appendAll(combinations());
  }

  private static Array<StoredForm<?>> leaves() {
    return Array.of(
        new StoredForm<>(
            "relation",
            Relation.class,
            (node, out) ->
                out.table("table", node.table()).list("ids", node.output().map(Column::id)),
            NodeForms::readRelation),
        new StoredForm<>(
            "scan",
            Scan.class,
            (node, out) -> out.node("source", node.source()).node("definition", node.definition()),
            in -> new Scan(in.node("source", ScanSource.class), in.plan("definition"))),
        new StoredForm<>(
            "values",
            Values.class,
            (node, out) ->
                out.nodes("columns", node.output())
                    .objects("rows", node.rows(), (row, part) -> part.nodes("cells", row)),
            in ->
                Values.of(
                    in.columns("columns"), in.objects("rows", row -> row.expressions("cells")))),
        new StoredForm<>(
            "cteRef",
            CteRef.class,
            (node, out) ->
                out.number("id", node.cteId())
                    .text("name", node.name())
                    .nodes("columns", node.output())
                    .nodes("sources", node.sources()),
            in ->
                new CteRef(
                    in.id("id"), in.text("name"), in.columns("columns"), in.columns("sources"))),
        new StoredForm<>(
            "recursiveRef",
            RecursiveRef.class,
            (node, out) -> out.number("id", node.unionId()).nodes("columns", node.output()),
            in -> new RecursiveRef(in.id("id"), in.columns("columns"))));
  }

  private static Array<StoredForm<?>> rowOperators() {
    return Array.of(
        new StoredForm<>(
            "project",
            Project.class,
            (node, out) -> out.nodes("items", node.items()),
            in -> new Project(in.nodes("items", NamedExpression.class), in.child(0))),
        new StoredForm<>(
            "filter",
            Filter.class,
            (node, out) -> out.node("condition", node.condition()),
            in -> new Filter(in.expression("condition"), in.child(0))),
        new StoredForm<>(
            "generate",
            Generate.class,
            (node, out) ->
                out.node("generator", node.generator()).nodes("columns", node.generated()),
            in ->
                new Generate(
                    in.node("generator", GeneratorCall.class), in.columns("columns"), in.child(0))),
        new StoredForm<>(
            "sort",
            Sort.class,
            (node, out) ->
                out.nodes("keys", node.keys()).flag("withinPartitions", !node.isGlobal()),
            in ->
                in.flag("withinPartitions")
                    ? Sort.withinPartitions(in.nodes("keys", SortOrder.class), in.child(0))
                    : new Sort(in.nodes("keys", SortOrder.class), in.child(0))),
        new StoredForm<>(
            "limit",
            Limit.class,
            NodeForms::writeLimit,
            in ->
                new Limit(
                    in.has("count") ? rows("count", in) : Limit.ALL,
                    rows("offset", in),
                    in.child(0))),
        new StoredForm<>(
            "parameterizedLimit",
            ParameterizedLimit.class,
            (node, out) -> out.node("count", node.count()).node("offset", node.offset()),
            in ->
                new ParameterizedLimit(
                    in.expression("count"), in.expression("offset"), in.child(0))),
        new StoredForm<>(
            "subqueryAlias",
            SubqueryAlias.class,
            (node, out) -> out.texts("name", node.name()),
            in -> new SubqueryAlias(in.texts("name"), in.child(0))),
        new StoredForm<>(
            "barrier", Barrier.class, (node, out) -> {}, in -> new Barrier(in.child(0))),
        new StoredForm<>(
            "hint",
            Hint.class,
            (node, out) -> out.text("name", node.name()).nodes("arguments", node.arguments()),
            in -> new Hint(in.text("name"), in.expressions("arguments"), in.child(0))),
        new StoredForm<>(
            "repartition",
            Repartition.class,
            (node, out) -> out.nodes("keys", node.keys()),
            in -> new Repartition(in.expressions("keys"), in.child(0))));
  }

  private static Array<StoredForm<?>> groupings() {
    return Array.of(
        new StoredForm<>(
            "distinct", Distinct.class, (node, out) -> {}, in -> new Distinct(in.child(0))),
        new StoredForm<>(
            "aggregate",
            Aggregate.class,
            (node, out) ->
                out.flag("global", node.isGlobal())
                    .nodes("keys", node.keys())
                    .nodes("aggregates", node.aggregates()),
            in ->
                in.flag("global")
                    ? Aggregate.global(in.nodes("aggregates", Alias.class), in.child(0))
                    : Aggregate.grouped(
                        in.nodes("keys", NamedExpression.class),
                        in.nodes("aggregates", Alias.class),
                        in.child(0))),
        new StoredForm<>(
            "groupingSets",
            GroupingSets.class,
            (node, out) ->
                out.nodes("keys", node.keys())
                    .objects("sets", node.sets(), (set, part) -> part.list("keys", set))
                    .node("groupingId", node.groupingId())
                    .nodes("aggregates", node.aggregates()),
            NodeForms::readGroupingSets),
        new StoredForm<>("window", Window.class, NodeForms::writeWindow, NodeForms::readWindow));
  }

  private static Array<StoredForm<?>> combinations() {
    return Array.of(
        new StoredForm<>(
            "join",
            Join.class,
            NodeForms::writeJoin,
            in ->
                in.choice("type", JoinType.class) == JoinType.MARK
                    ? Join.mark(
                        in.child(0),
                        in.child(1),
                        in.expression("condition"),
                        in.expression("test"),
                        in.node("mark", Column.class))
                    : new Join(
                        in.choice("type", JoinType.class),
                        in.child(0),
                        in.child(1),
                        in.expression("condition"))),
        new StoredForm<>(
            "lateralJoin",
            LateralJoin.class,
            NodeForms::writeJoin,
            in ->
                in.choice("type", JoinType.class) == JoinType.MARK
                    ? LateralJoin.mark(
                        in.child(0),
                        in.child(1),
                        in.expression("condition"),
                        in.expression("test"),
                        in.node("mark", Column.class))
                    : new LateralJoin(
                        in.choice("type", JoinType.class),
                        in.child(0),
                        in.child(1),
                        in.expression("condition"))),
        new StoredForm<>(
            "union",
            Union.class,
            (node, out) -> out.nodes("columns", node.output()),
            in -> new Union(in.children(), in.columns("columns"))),
        new StoredForm<>(
            "setOperation",
            SetOperation.class,
            (node, out) ->
                out.choice("type", node.type())
                    .flag("all", node.isAll())
                    .nodes("columns", node.output()),
            in ->
                new SetOperation(
                    in.choice("type", SetOperation.Type.class),
                    in.flag("all"),
                    in.child(0),
                    in.child(1),
                    in.columns("columns"))),
        new StoredForm<>(
            "with",
            With.class,
            (node, out) -> out.number("id", node.id()).text("name", node.name()),
            in -> new With(in.id("id"), in.text("name"), in.child(0), in.child(1))),
        new StoredForm<>(
            "recursiveUnion",
            RecursiveUnion.class,
            (node, out) ->
                out.number("id", node.id())
                    .flag("all", node.isAll())
                    .number("maxLevels", node.maxLevels())
                    .nodes("columns", node.output()),
            in ->
                new RecursiveUnion(
                    in.id("id"),
                    in.flag("all"),
                    in.integer("maxLevels"),
                    in.child(0),
                    in.child(1),
                    in.columns("columns"))));
  }

  private static Relation readRelation(ObjectDecoder in) {
    Table table = in.table("table");
    Array<Integer> ids = in.integers("ids");
    if (ids.size() != table.columns().size() || ids.exists(id -> id < 0)) {
      throw in.invalid("each column of the table needs an id");
    }
    ids.forEach(in.reading()::checkId);
    return new Relation(
        table,
        table
            .columns()
            .zipWith(
                ids, (column, id) -> new Column(id, column.name(), column.type().inQueries())));
  }

  private static void writeLimit(Limit limit, ObjectEncoder out) {
    if (limit.count() != Limit.ALL) {
      out.number("count", limit.count());
    }
    out.number("offset", limit.offset());
  }

  private static long rows(String name, ObjectDecoder in) {
    if (in.number(name) < 0) {
      throw in.invalid("the " + name + " is negative");
    }
    return in.number(name);
  }

  private static GroupingSets readGroupingSets(ObjectDecoder in) {
    Array<Alias> keys = in.nodes("keys", Alias.class);
    Array<Array<Integer>> sets = in.objects("sets", set -> set.integers("keys"));
    if (sets.exists(set -> set.exists(key -> key < 0 || key >= keys.size()))) {
      throw in.invalid("a set names a key that is not there");
    }
    return new GroupingSets(
        keys,
        sets,
        in.node("groupingId", Column.class),
        in.nodes("aggregates", Alias.class),
        in.child(0));
  }

  private static void writeWindow(Window window, ObjectEncoder out) {
    out.nodes("functions", window.functions());
    for (Window.GroupLimit limit : window.groupLimit()) {
      out.choice("ranking", limit.ranking()).number("groupLimit", limit.count());
    }
  }

  private static Window readWindow(ObjectDecoder in) {
    Window window = new Window(in.nodes("functions", Alias.class), in.child(0));
    return in.has("groupLimit")
        ? window.withGroupLimit(
            new Window.GroupLimit(
                in.choice("ranking", Window.Ranking.class), rows("groupLimit", in)))
        : window;
  }

  private static void writeJoin(JoinPlan join, ObjectEncoder out) {
    out.choice("type", join.type()).node("condition", join.condition());
    if (join.type() == JoinType.MARK) {
      out.node("test", join.markTest()).node("mark", join.markColumn());
    }
  }
}
