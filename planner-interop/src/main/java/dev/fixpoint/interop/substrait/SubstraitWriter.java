package dev.fixpoint.interop.substrait;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.facts.Leakproof;
import dev.fixpoint.interop.jdbc.StoredName;
import dev.fixpoint.interop.substrait.lowering.Lowering;
import dev.fixpoint.interop.substrait.message.Declared;
import dev.fixpoint.interop.substrait.message.Document;
import dev.fixpoint.interop.substrait.message.Types;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.scan.Scan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.tree.support.DeepStack;
import io.substrait.proto.Plan;
import io.vavr.collection.Array;
import java.util.function.Function;

/**
 * Writes analyzed or optimized plans as Substrait, with the functions of the standard extensions.
 * It is immutable, and safe to share between threads.
 *
 * <pre>
 * byte[] bytes = SubstraitWriter.of(planner).write(planner.optimize(plan)).toByteArray();
 * </pre>
 */
public final class SubstraitWriter {
  /** Protobuf writes and reads by recursion, on the caller's stack. */
  static final int MAX_HEIGHT = 400;

  private final Routines routines;
  private final Function<Table, Array<String>> tableNames;

  private SubstraitWriter(Routines routines, Function<Table, Array<String>> tableNames) {
    this.routines = routines;
    this.tableNames = tableNames;
  }

  /** A writer for the plans of a planner. */
  public static SubstraitWriter of(Planner planner) {
    return new SubstraitWriter(Routines.NONE, SubstraitWriter::withoutDefaults);
  }

  /**
   * Writes the calls of a scalar or aggregate function as those of an extension's function, with
   * the same arguments and result type. The caller promises that both mean the same.
   *
   * @param name the function's name in EXPLAIN
   * @param urn such as {@code extension:com.example:geometry}
   * @param declaredName a name, to which the arguments' types are added, or a whole signature, such
   *     as {@code area:any}
   */
  public SubstraitWriter withFunction(String name, String urn, String declaredName) {
    return new SubstraitWriter(
        routines.with(name, Declared.in(urn, declaredName).nullable()), tableNames);
  }

  /**
   * Names tables as the consumer knows them. By default, a name has only lost its default parts.
   */
  public SubstraitWriter withTableNames(Function<TableName, Array<String>> naming) {
    return new SubstraitWriter(routines, table -> naming.apply(table.name()));
  }

  /**
   * The plan as a message, whose last relation is its root.
   *
   * @throws SqlException {@code UNSUPPORTED_FEATURE} for what Substrait cannot say, and {@code
   *     LIMIT_EXCEEDED} for a plan that is too deep for protobuf
   */
  public Plan write(LogicalPlan negotiated) {
    LogicalPlan plan = Scan.inlineAll(negotiated);
    if (!plan.isResolved()) {
      throw new IllegalArgumentException("only an analyzed plan can be written");
    }
    if (plan.height() > MAX_HEIGHT) {
      throw SqlException.limitExceeded(
          "a plan in Substrait has at most "
              + MAX_HEIGHT
              + " levels, and this one has "
              + plan.height());
    }
    if (plan.output().isEmpty()) {
      throw Types.lacking("a query without columns");
    }
    StoredName.requireDistinctIn(plan, tableNames);
    if (!Leakproof.holdsFor(plan)) {
      throw Types.lacking("a security barrier beside an expression that is not leakproof");
    }
    // Each level takes many frames here.
    return DeepStack.callFor(4 * plan.height(), () -> writeLowered(Lowering.apply(plan)));
  }

  private Plan writeLowered(LogicalPlan plan) {
    Document document = new Document();
    Layout result = new RelationWriter(document, routines, tableNames).write(plan, null);
    return document.finish(result.select(plan.output()).rows(), plan.output());
  }

  private static Array<String> withoutDefaults(Table table) {
    TableName name = StoredName.of(table);
    if (!name.catalog().equals(TableName.DEFAULT_CATALOG)) {
      return name.parts();
    }
    return name.parts().drop(name.schema().equals(TableName.DEFAULT_SCHEMA) ? 2 : 1);
  }
}
