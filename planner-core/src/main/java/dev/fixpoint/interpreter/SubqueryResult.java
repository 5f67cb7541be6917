package dev.fixpoint.interpreter;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.Subquery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a subquery's rows into its value, reading only as many as that takes. */
final class SubqueryResult {
  private final Subquery subquery;
  private final RowStore rows;
  private final RowIndex index;

  SubqueryResult(Subquery subquery, RowContext scope) {
    this.subquery = subquery;
    this.rows = new RowStore(Rows.deferred(() -> scope.open(subquery.plan())));
    this.index = new RowIndex(rows, row -> keyOf(subquery, row));
  }

  static SqlException tooManyRows() {
    return new SqlException(
        "SCALAR_SUBQUERY_TOO_MANY_ROWS", "a subquery that stands for one value gives several rows");
  }

  @Nullable Object valueFor(RowContext scope) {
    return switch (subquery.kind()) {
      case EXISTS -> rows.get(0) != null;
      case SCALAR -> onlyValue();
      case IN -> contains(scope.valuesOf(subquery.operands()), scope.execution());
    };
  }

  private @Nullable Object onlyValue() {
    if (rows.get(1) != null) {
      throw tooManyRows();
    }
    List<@Nullable Object> row = rows.get(0);
    return row == null ? null : row.get(0);
  }

  private @Nullable Boolean contains(List<@Nullable Object> values, Execution execution) {
    Object key = keyOf(subquery, values);
    boolean unknown = false;
    for (int at = index.find(key, 0); at != RowIndex.END; at = index.find(key, at + 1)) {
      execution.step();
      Boolean equal = equal(values, index.row(at));
      if (equal == null && key == null) {
        return null; // With a NULL among the values, no later row can be equal.
      } else if (equal == null) {
        unknown = true;
      } else if (equal) {
        return true;
      }
    }
    return unknown ? null : false;
  }

  private @Nullable Boolean equal(List<@Nullable Object> values, List<@Nullable Object> row) {
    boolean unknown = false;
    for (int i = 0; i < values.size(); i++) {
      Object left = values.get(i);
      Object right = row.get(i);
      if (left == null || right == null) {
        unknown = true;
      } else if (subquery.operands().get(i).type().compare(left, right) != 0) {
        return false;
      }
    }
    return unknown ? null : true;
  }

  private static @Nullable Object keyOf(Subquery subquery, List<@Nullable Object> values) {
    List<@Nullable Object> key = Keys.of(subquery.operands(), values);
    return key.contains(null) ? null : key;
  }
}
