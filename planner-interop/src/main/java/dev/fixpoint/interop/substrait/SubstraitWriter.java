package dev.fixpoint.interop.substrait;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.facts.Leakproof;
import dev.fixpoint.interop.jdbc.StoredName;
import dev.fixpoint.interop.neutral.DefaultSettingsForm;
import dev.fixpoint.interop.substrait.lowering.Lowering;
import dev.fixpoint.interop.substrait.message.Declared;
import dev.fixpoint.interop.substrait.message.Document;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.scan.Scan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.tree.Trait;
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

  /** The consumers for which a plan can be written. */
  public enum Target {
    /** The current specification. No deprecated field is written. */
    CURRENT,
    /**
     * substrait-java and Isthmus up to 0.89, which take a count in the current field for 0. They
     * get the deprecated fields for LIMIT and VALUES, which current consumers do not see.
     */
    ISTHMUS_0_89,
    /**
     * It gets the deprecated fields too, and grouping sets as a union, since it mixes up their
     * sums.
     */
    DATAFUSION_44
  }

  private final Target target;
  private final Routines routines;
  private final Function<Table, Array<String>> tableNames;

  private SubstraitWriter(
      Target target, Routines routines, Function<Table, Array<String>> tableNames) {
    this.target = target;
    this.routines = routines;
    this.tableNames = tableNames;
  }

  /** A writer for the plans of a planner. */
  public static SubstraitWriter of(Planner planner) {
    return new SubstraitWriter(Target.CURRENT, Routines.NONE, SubstraitWriter::withoutDefaults);
  }

  /** Writes for a consumer that would misread the current specification. */
  public SubstraitWriter withTarget(Target consumer) {
    return new SubstraitWriter(consumer, routines, tableNames);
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
        target, routines.with(name, Declared.in(urn, declaredName).nullable()), tableNames);
  }

  /**
   * Names tables as the consumer knows them. By default, a name has only lost its default parts.
   */
  public SubstraitWriter withTableNames(Function<TableName, Array<String>> naming) {
    return new SubstraitWriter(target, routines, table -> naming.apply(table.name()));
  }

  /**
   * The plan as a message, whose last relation is its root.
   *
   * @throws SqlException {@code UNSUPPORTED_FEATURE} for what Substrait cannot say, and {@code
   *     LIMIT_EXCEEDED} for a plan that is too deep for protobuf, or too large
   */
  public Plan write(LogicalPlan plan) {
    return write(plan, Deadline.NONE);
  }

  /** As {@link #write(LogicalPlan)}; it is {@code CANCELLED} after the deadline or an interrupt. */
  public Plan write(LogicalPlan negotiated, Deadline deadline) {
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
    if (plan.output().isEmpty() && !plan.contains(Trait.WRITE)) {
      throw TypeMessages.lacking("a query without columns");
    }
    StoredName.requireDistinctIn(plan, tableNames);
    if (!Leakproof.holdsFor(plan)) {
      throw TypeMessages.lacking("a security barrier beside an expression that is not leakproof");
    }
    // Each level takes many frames here.
    return DeepStack.callFor(
        4 * plan.height(),
        () ->
            writeLowered(
                Lowering.apply(
                    DefaultSettingsForm.of(plan, deadline),
                    target == Target.DATAFUSION_44,
                    deadline),
                deadline));
  }

  private Plan writeLowered(LogicalPlan plan, Deadline deadline) {
    Document document = new Document(target != Target.CURRENT, deadline);
    RelationWriter relations = new RelationWriter(document, routines, tableNames);
    if (plan.contains(Trait.WRITE)) {
      return document.finish(new WriteWriter(relations, tableNames).write(plan));
    }
    return document.finish(relations.write(plan, null).select(plan.output()).rows(), plan.output());
  }

  private static Array<String> withoutDefaults(Table table) {
    TableName name = StoredName.of(table);
    if (!name.catalog().equals(TableName.DEFAULT_CATALOG)) {
      return name.parts();
    }
    return name.parts().drop(name.schema().equals(TableName.DEFAULT_SCHEMA) ? 2 : 1);
  }
}
