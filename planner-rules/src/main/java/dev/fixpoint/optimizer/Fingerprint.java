package dev.fixpoint.optimizer;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.View;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.CanonicalForm;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.scan.Scan;
import dev.fixpoint.write.CreateTableAs;
import dev.fixpoint.write.CreateView;
import dev.fixpoint.write.InsertIntoDirectory;
import dev.fixpoint.write.TableWrite;
import io.vavr.control.Option;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.TreeMap;

/**
 * A hash of what a plan means, as a key for caches of plans or results.
 *
 * <p>It is the same in every process of one release for plans that differ only in column ids,
 * aliases and the order of commutative operands. It differs if a type, a constant, a setting that
 * the plan depends on, or a table's name, definition, version or properties do. A table's rows and
 * statistics do not count. An engine's node counts by its class and its text in EXPLAIN, and a
 * handle by its {@code toString}, if it has one of its own.
 */
public final class Fingerprint {
  private final MessageDigest digest;

  private Fingerprint() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }

  /** The SHA-256 of a resolved plan's canonical form, in 64 hexadecimal digits. */
  public static String of(LogicalPlan plan) {
    if (!plan.isResolved()) {
      throw new IllegalArgumentException("only an analyzed plan has a fingerprint");
    }
    Fingerprint hash = new Fingerprint();
    LogicalPlan whole =
        Scan.inlineAll(plan).transformAllExpressions(Fingerprint::withoutVariableNames);
    CanonicalForm.of(whole).forEachWithSubqueries(hash::addNode);
    // The canonical form drops the names that these files get for their columns.
    whole
        .collect(InsertIntoDirectory.class)
        .forEach(write -> write.source().output().forEach(column -> hash.add(column.name())));
    return HexFormat.of().formatHex(hash.digest.digest());
  }

  private static Expression withoutVariableNames(Expression node) {
    if (node instanceof Lambda lambda) {
      return new Lambda(lambda.parameters().map(Fingerprint::unnamed), lambda.body());
    }
    return node instanceof LambdaVariable variable ? unnamed(variable) : node;
  }

  private static LambdaVariable unnamed(LambdaVariable variable) {
    return new LambdaVariable(variable.slot(), "x" + variable.slot(), variable.type());
  }

  /** A label has a node's details and constants, but neither types nor who declared a routine. */
  private void addNode(LogicalPlan node) {
    add(node.getClass().getName(), node.label(), node.children().size(), node.expressions().size());
    node.declaredColumns().forEach(column -> add(column.id(), column.type()));
    for (Expression root : node.expressions()) {
      add(root);
      root.forEach(this::addExpression);
    }
    if (node instanceof Relation relation) {
      addTable(relation.table());
    } else if (node instanceof CteRef reference) {
      add(reference.sources());
    } else if (node instanceof RecursiveUnion union) {
      add(union.maxLevels());
    } else if (node instanceof TableWrite write) {
      addTable(write.table());
    } else if (node instanceof CreateTableAs create) {
      addTable(create.table());
    } else if (node instanceof CreateView create) {
      View view = create.view();
      add(
          view.name(),
          view.sql(),
          view.columns(),
          view.schemaMode(),
          view.settings(),
          new TreeMap<>(view.properties()));
    }
  }

  private void addExpression(Expression node) {
    add(node.getClass().getName(), node.type(), node.children().size());
    if (node instanceof RoutineCall call) {
      add(call.id().owner(), call.id());
    } else if (node instanceof Cast cast) {
      add(cast.settings());
    } else if (node instanceof WindowCall call) {
      add(call.frame().settings());
    }
  }

  private void addTable(Table table) {
    add(
        table.name().parts(),
        table.columns().size(),
        table.uniqueKeys(),
        table.foreignKeys(),
        table.partitioning(),
        table.checks());
    add(table.readOptions().timeTravel(), new TreeMap<>(table.readOptions().options()));
    add(new TreeMap<>(table.properties()), textOf(table.handle()));
    for (TableColumn column : table.columns()) {
      add(
          column.name(),
          column.type(),
          column.isNullable(),
          column.defaultValue(),
          column.generation(),
          column.identity(),
          textOf(column.handle()));
    }
  }

  /** Object's own {@code toString} differs from one process to the next. */
  private static String textOf(Option<Object> handle) {
    return handle
        .map(held -> held.toString().replace("@" + Integer.toHexString(held.hashCode()), ""))
        .getOrElse("");
  }

  /** Each text follows its length, so no two lists of texts give the same bytes. */
  private void add(Object... parts) {
    for (Object part : parts) {
      String text = part.toString();
      ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + Character.BYTES * text.length());
      bytes.putInt(text.length()).asCharBuffer().put(text);
      digest.update(bytes.array());
    }
  }
}
