package dev.fixpoint.interop.json;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.CreateMode;
import dev.fixpoint.write.CreateTableAs;
import dev.fixpoint.write.CreateView;
import dev.fixpoint.write.Delete;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.InsertIntoDirectory;
import dev.fixpoint.write.Merge;
import dev.fixpoint.write.MergeClause;
import dev.fixpoint.write.MultiInsert;
import dev.fixpoint.write.RowCheck;
import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Update;
import dev.fixpoint.write.Write;
import dev.fixpoint.write.WriteTarget;
import io.vavr.collection.Array;

/** The stored form of each root node of a write. */
final class WriteForms {
  private WriteForms() {}

  static Array<StoredForm<?>> all() {
    return Array.of(
        new StoredForm<>("insert", Insert.class, WriteForms::writeInsert, WriteForms::readInsert),
        new StoredForm<>("update", Update.class, WriteForms::writeUpdate, WriteForms::readUpdate),
        new StoredForm<>(
            "delete",
            Delete.class,
            (node, out) -> withTarget(node, out).node("condition", node.condition()),
            in -> new Delete(targetIn(in), in.expression("condition"))),
        new StoredForm<>("merge", Merge.class, WriteForms::writeMerge, WriteForms::readMerge),
        new StoredForm<>(
            "multiInsert",
            MultiInsert.class,
            (node, out) -> {},
            in -> new MultiInsert(in.children().map(Write.class::cast))),
        new StoredForm<>(
            "insertIntoDirectory",
            InsertIntoDirectory.class,
            (node, out) ->
                out.text("path", node.directory().path())
                    .flag("local", node.directory().isLocal())
                    .text("provider", node.directory().provider())
                    .properties("options", node.directory().options()),
            in ->
                new InsertIntoDirectory(
                    new InsertIntoDirectory.Directory(
                        in.text("path"),
                        in.flag("local"),
                        in.text("provider"),
                        in.properties("options")),
                    in.child(0))),
        new StoredForm<>(
            "createTableAs",
            CreateTableAs.class,
            (node, out) ->
                out.object("table", node.table(), StoredTables::writeDefinition)
                    .choice("mode", node.mode()),
            in ->
                new CreateTableAs(
                    in.object("table", StoredTables::readDefinition),
                    in.choice("mode", CreateMode.class),
                    in.child(0))),
        new StoredForm<>(
            "createView",
            CreateView.class,
            (node, out) ->
                out.object("view", node.view(), StoredTables::writeView)
                    .choice("mode", node.mode()),
            in ->
                new CreateView(
                    in.object("view", StoredTables::readView),
                    in.choice("mode", CreateMode.class),
                    in.child(0))));
  }

  private static void writeInsert(Insert insert, ObjectEncoder out) {
    withTarget(insert, out)
        .choice("mode", insert.mode())
        .objects("staticPartition", insert.staticPartition(), WriteForms::writeAssignment)
        .node("condition", insert.condition())
        .list("positions", insert.assignments().map(Assignment::position));
  }

  private static Insert readInsert(ObjectDecoder in) {
    WriteTarget target = targetIn(in);
    return new Insert(
        target,
        in.choice("mode", Insert.Mode.class),
        assignments("staticPartition", target, in),
        in.expression("condition"),
        in.integers("positions"),
        in.child(0));
  }

  private static void writeUpdate(Update update, ObjectEncoder out) {
    withTarget(update, out)
        .objects("assignments", update.assignments(), WriteForms::writeAssignment)
        .node("condition", update.condition());
  }

  private static Update readUpdate(ObjectDecoder in) {
    WriteTarget target = targetIn(in);
    return new Update(target, assignments("assignments", target, in), in.expression("condition"));
  }

  private static void writeMerge(Merge merge, ObjectEncoder out) {
    withTarget(merge, out)
        .node("condition", merge.condition())
        .flag("checksCardinality", merge.checksCardinality())
        .objects("clauses", merge.clauses(), WriteForms::writeClause);
  }

  private static void writeClause(MergeClause clause, ObjectEncoder out) {
    out.choice("when", clause.when())
        .node("condition", clause.condition())
        .choice("action", clause.action())
        .objects("assignments", clause.assignments(), WriteForms::writeAssignment);
  }

  private static Merge readMerge(ObjectDecoder in) {
    WriteTarget target = targetIn(in);
    return new Merge(
        target,
        in.child(0),
        in.expression("condition"),
        in.objects("clauses", clause -> readClause(clause, target)),
        in.flag("checksCardinality"));
  }

  private static MergeClause readClause(ObjectDecoder in, WriteTarget target) {
    return new MergeClause(
        in.choice("when", MergeClause.When.class),
        in.expression("condition"),
        in.choice("action", MergeClause.Action.class),
        assignments("assignments", target, in));
  }

  private static ObjectEncoder withTarget(TableWrite write, ObjectEncoder out) {
    WriteTarget target = write.target();
    return out.table("table", target.table())
        .objects("addedColumns", target.addedColumns(), StoredTables::writeColumn)
        .nodes("row", target.row())
        .objects(
            "checks",
            target.checks(),
            (check, part) -> part.text("name", check.name()).node("condition", check.condition()))
        .properties("options", target.options());
  }

  private static WriteTarget targetIn(ObjectDecoder in) {
    return new WriteTarget(
        in.table("table"),
        in.objects("addedColumns", StoredTables::readColumn),
        in.columns("row"),
        in.objects(
            "checks", check -> new RowCheck(check.text("name"), check.expression("condition"))),
        in.properties("options"));
  }

  private static void writeAssignment(Assignment assignment, ObjectEncoder out) {
    out.number("position", assignment.position()).node("value", assignment.value());
  }

  private static Array<Assignment> assignments(String name, WriteTarget target, ObjectDecoder in) {
    Array<TableColumn> columns = target.columns();
    return in.objects(
        name,
        each ->
            new Assignment(
                each.integer("position"),
                columns.get(each.integer("position")),
                each.expression("value")));
  }
}
