package dev.fixpoint.catalog;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.SortOrder;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's {@linkplain Table#withHandle handle} that takes work over from the plan. For each scan,
 * the optimizer offers it the filter; then the aggregate; and if it takes none, the limit and the
 * fields. Each method returns a new, immutable source that remembers what it has accepted, or none
 * to decline. The last one stands in the plan's {@code Scan} node.
 *
 * <p>In what is offered, a column has the name of the table's column. Nothing offered is
 * nondeterministic, or holds a subquery, a parameter or a column of another table. Two sources
 * should be equal if they read the same rows, and {@code toString} is what EXPLAIN shows.
 */
public interface ScanSource {
  /**
   * A source that has accepted a filter.
   *
   * @param remainder those of the offered conditions that it does not enforce for every row, such
   *     as one by which it only skips files
   */
  record Filtered(ScanSource source, Array<Expression> remainder) {}

  /** Offers conditions that must all be true. They may be evaluated in any order. */
  default Option<Filtered> applyFilter(Array<Expression> conditions) {
    return Option.none();
  }

  /**
   * Offers the whole aggregation of the rows that the filter keeps. The source then gives one row
   * for each group, with the keys and then the calls' results; without keys, always one row.
   */
  default Option<ScanSource> applyAggregate(Array<Expression> keys, Array<AggregateCall> calls) {
    return Option.none();
  }

  /**
   * Says that only so many rows are needed: the first in an order, or any if that is empty. The
   * source may give more, in any order, since the plan keeps its own sort and limit.
   */
  default Option<ScanSource> applyLimit(long count, Array<SortOrder> order) {
    return Option.none();
  }

  /**
   * Offers all that the plan reads, which may be nothing. The source then gives one value for each
   * path, in this order. Otherwise it gives all the table's columns. No path lies below another.
   */
  default Option<ScanSource> applyProjection(Array<FieldPath> paths) {
    return Option.none();
  }

  /**
   * The rows for the interpreter, read anew at each call. By default the interpreter computes them
   * from {@link Table#rows}.
   */
  default Option<Iterator<List<@Nullable Object>>> rows() {
    return Option.none();
  }
}
