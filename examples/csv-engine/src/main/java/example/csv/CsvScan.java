package example.csv;

import static java.lang.Boolean.TRUE;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.interpreter.ExecutablePlan;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.collection.Iterator;
import java.util.List;

/** Reads the rows of a table for which a condition is true. */
final class CsvScan extends LogicalPlan implements ExecutablePlan {
  private final Table table;
  private final Array<Column> columns;

  CsvScan(Table table, Array<Column> columns, Expression condition) {
    super(Array.empty(), Array.of(condition));
    this.table = table;
    this.columns = columns;
  }

  Expression condition() {
    return expressions().head();
  }

  /** Like a filter, it stops at a row's first conjunct that is not true: the next one may fail. */
  @Override
  public Iterator<List<Object>> rows(Context context) {
    Array<Expression> tests = And.conjuncts(condition());
    return Iterator.<List<Object>>ofAll(table.rows())
        .filter(row -> tests.forAll(test -> TRUE.equals(context.evaluate(test, this, row))));
  }

  @Override
  protected Array<Column> computeOutput() {
    return columns;
  }

  @Override
  public Array<Column> declaredColumns() {
    return columns;
  }

  @Override
  public LogicalPlan withDeclaredColumns(Array<Column> replacements) {
    return new CsvScan(table, replacements, condition());
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new CsvScan(table, columns, expressions.head());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(table.name().name() + " ").list(columns).text(" where ").expression(condition());
  }
}
