package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.write.MergeClause;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** MERGE. Its child is the source. */
public final class UnresolvedMerge extends UnresolvedUnaryPlan {
  /**
   * One WHEN clause.
   *
   * @param assignments empty for DELETE, and for {@code UPDATE SET *} and {@code INSERT *}
   * @param excluded the columns of {@code * EXCEPT (…)}
   */
  public record Branch(
      MergeClause.When when,
      Option<Expression> condition,
      MergeClause.Action action,
      Array<UnresolvedAssignment> assignments,
      Array<UnresolvedAttribute> excluded,
      Span span) {
    public boolean hasStar() {
      return action != MergeClause.Action.DELETE && assignments.isEmpty();
    }

    private Array<Expression> expressions() {
      return assignments.map(UnresolvedAssignment::value).prependAll(condition);
    }

    private Branch copy(Slices expressions) {
      return new Branch(
          when,
          expressions.next(condition),
          action,
          UnresolvedAssignment.copy(assignments, expressions),
          excluded,
          span);
    }
  }

  private final TargetName target;
  private final Array<Branch> branches;

  public UnresolvedMerge(
      TargetName target,
      LogicalPlan source,
      Expression condition,
      Array<Branch> branches,
      Span span) {
    super(source, branches.flatMap(Branch::expressions).prepend(condition), span);
    this.target = target;
    this.branches = branches;
  }

  public TargetName target() {
    return target;
  }

  public Expression condition() {
    return expressions().get(0);
  }

  public Array<Branch> branches() {
    return branches;
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedMerge(
        target, child, expressions.next(), branches.map(each -> each.copy(expressions)), span());
  }

  @Override
  protected void write(NodeWriter out) {
    target.write(out);
    out.text(" ON ").expression(condition());
    for (Branch branch : branches) {
      out.text(" WHEN ").text(branch.when().sql());
      branch.condition().forEach(condition -> out.text(" AND ").expression(condition));
      out.text(" THEN ").text(branch.action().name()).text(branch.hasStar() ? " *" : "");
      if (!branch.excluded().isEmpty()) {
        out.text(" EXCEPT ").list(branch.excluded());
      }
      if (!branch.assignments().isEmpty()) {
        UnresolvedAssignment.write(branch.assignments(), out.text(" "));
      }
    }
  }
}
