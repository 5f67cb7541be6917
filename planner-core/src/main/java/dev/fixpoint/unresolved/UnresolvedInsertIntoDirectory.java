package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.write.InsertIntoDirectory;
import io.vavr.collection.Array;

/** INSERT OVERWRITE DIRECTORY. Its child is the query. */
public final class UnresolvedInsertIntoDirectory extends UnresolvedUnaryPlan {
  private final InsertIntoDirectory.Directory directory;

  public UnresolvedInsertIntoDirectory(
      InsertIntoDirectory.Directory directory, LogicalPlan query, Span span) {
    super(query, Array.empty(), span);
    this.directory = directory;
  }

  public InsertIntoDirectory.Directory directory() {
    return directory;
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedInsertIntoDirectory(directory, child, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.expression(Literal.of(directory.path())).text(" USING ").text(directory.provider());
  }
}
