package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.write.Insert;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** INSERT into a table. Its child is the query. */
public final class UnresolvedInsert extends UnresolvedUnaryPlan {
  /**
   * How the query's columns are matched with the table's.
   *
   * @param listed the column list; empty if there is none
   * @param staticPartition the columns to which PARTITION gives a constant
   * @param dynamicPartition those that it only names
   * @param computed the positions in the query where DEFAULT leaves the value to the table
   */
  public record Columns(
      Array<UnresolvedAttribute> listed,
      boolean byName,
      Array<UnresolvedAssignment> staticPartition,
      Array<UnresolvedAttribute> dynamicPartition,
      Array<Integer> computed) {
    public Columns withComputed(Array<Integer> positions) {
      return new Columns(listed, byName, staticPartition, dynamicPartition, positions);
    }
  }

  /**
   * Which of the table's rows the new ones replace.
   *
   * @param mode OVERWRITE stands for both kinds, since a setting tells them apart
   * @param condition that of REPLACE WHERE or REPLACE ON
   * @param using the columns of REPLACE USING
   */
  public record Replacement(
      Insert.Mode mode, Option<Expression> condition, Array<UnresolvedAttribute> using) {
    public static Replacement of(Insert.Mode mode) {
      return new Replacement(mode, Option.none(), Array.empty());
    }
  }

  private final TargetName target;
  private final Columns columns;
  private final Replacement replacement;

  public UnresolvedInsert(
      TargetName target, Columns columns, Replacement replacement, LogicalPlan query, Span span) {
    super(
        query,
        columns
            .staticPartition()
            .map(UnresolvedAssignment::value)
            .appendAll(replacement.condition()),
        span);
    this.target = target;
    this.columns = columns;
    this.replacement = replacement;
  }

  public TargetName target() {
    return target;
  }

  public Columns columns() {
    return columns;
  }

  public Replacement replacement() {
    return replacement;
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    Array<UnresolvedAssignment> partition =
        UnresolvedAssignment.copy(columns.staticPartition(), expressions);
    return new UnresolvedInsert(
        target,
        new Columns(
            columns.listed(),
            columns.byName(),
            partition,
            columns.dynamicPartition(),
            columns.computed()),
        new Replacement(
            replacement.mode(), expressions.next(replacement.condition()), replacement.using()),
        child,
        span());
  }

  @Override
  protected void write(NodeWriter out) {
    target.write(out);
    out.text(" ").text(replacement.mode().name().replace('_', ' '));
    replacement.condition().forEach(condition -> out.text(" ").expression(condition));
    if (!replacement.using().isEmpty()) {
      out.text(" USING ").list(replacement.using());
    }
    if (!columns.staticPartition().isEmpty()) {
      UnresolvedAssignment.write(columns.staticPartition(), out.text(" PARTITION "));
    }
    if (!columns.listed().isEmpty()) {
      out.text(" ").list(columns.listed());
    }
    out.text(columns.byName() ? " BY NAME" : "");
  }
}
