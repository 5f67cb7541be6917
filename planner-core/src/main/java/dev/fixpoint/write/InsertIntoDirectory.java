package dev.fixpoint.write;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Map;

/** INSERT OVERWRITE DIRECTORY: replaces the files in a directory by the rows of a query. */
public final class InsertIntoDirectory extends Write {
  /**
   * Where the files go, and in which format.
   *
   * @param isLocal whether the path is on the driver's own file system
   * @param provider the format after USING, or {@code hive}
   * @param options those of OPTIONS; for {@code hive}, those of ROW FORMAT and STORED AS under the
   *     names that Spark's Hive source gives them, such as {@code fileFormat} and {@code
   *     fieldDelim}
   */
  public record Directory(
      String path, boolean isLocal, String provider, Map<String, String> options) {}

  private final Directory directory;

  public InsertIntoDirectory(Directory directory, LogicalPlan source) {
    super(Array.of(source), Array.empty());
    this.directory = directory;
  }

  public Directory directory() {
    return directory;
  }

  public LogicalPlan source() {
    return children().get(0);
  }

  @Override
  public Option<TableName> targetName() {
    return Option.none();
  }

  @Override
  public Array<Assignment> assignments() {
    return Assignment.byPosition(
        source().output().map(column -> TableColumn.of(column.name(), column.type())), source());
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new InsertIntoDirectory(directory, children.get(0));
  }

  @Override
  protected Object details() {
    return directory;
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(directory.isLocal() ? "LOCAL " : "").expression(Literal.of(directory.path()));
    writeOptions(directory.options(), out.text(" USING ").text(directory.provider()));
    out.text(" ").list(source().output());
  }
}
