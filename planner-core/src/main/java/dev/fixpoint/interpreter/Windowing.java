package dev.fixpoint.interpreter;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.expr.WindowRoutine.Partition;
import dev.fixpoint.plan.Window;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a Window node: sorts its input, and gives the rows of each partition in turn. As in Spark,
 * the arguments are first evaluated once for every row, also for one that no frame reaches.
 */
final class Windowing implements Rows {
  private final RowContext scope;
  private final List<SortedRow> partition;
  private final Comparator<List<@Nullable Object>> order;
  private final Array<WindowColumn> columns;
  private int current = -1;
  private int peersStart;
  private int peersEnd;
  private int peerGroup = -1;

  private Windowing(
      Window window,
      List<SortedRow> partition,
      Comparator<List<@Nullable Object>> order,
      RowContext scope) {
    this.scope = scope;
    this.partition = partition;
    this.order = order;
    this.columns =
        window.functions().map(alias -> new WindowColumn((WindowCall) alias.expression()));
  }

  static Rows rows(Window window, RowContext outer) {
    Array<SortOrder> partitionKeys = window.partitionBy().map(SortOrder::ascending);
    Array<SortOrder> allKeys = partitionKeys.appendAll(window.orderBy());
    List<SortedRow> rows = SortedRow.sort(window.child(), allKeys, outer);
    RowContext scope = outer.over(window.child());
    List<Rows> partitions = new ArrayList<>();
    int start = 0;
    while (start < rows.size()) {
      int end = endOfTies(rows, start, Keys.order(partitionKeys));
      partitions.add(new Windowing(window, rows.subList(start, end), Keys.order(allKeys), scope));
      start = end;
    }
    return Rows.concat(partitions.iterator(), partition -> partition);
  }

  @Override
  public @Nullable List<@Nullable Object> next() {
    if (current + 1 == partition.size()) {
      return null;
    }
    if (++current == peersEnd) {
      peerGroup++;
      peersStart = current;
      peersEnd = endOfTies(partition, current, order);
    }
    List<@Nullable Object> row = new ArrayList<>(partition.get(current).row());
    columns.forEach(column -> row.add(column.value()));
    return row;
  }

  private static int endOfTies(
      List<SortedRow> rows, int start, Comparator<List<@Nullable Object>> order) {
    int end = start + 1;
    while (end < rows.size() && order.compare(rows.get(start).keys(), rows.get(end).keys()) == 0) {
      end++;
    }
    return end;
  }

  /** One window function over this partition. */
  private final class WindowColumn implements Partition {
    private final WindowCall call;
    private final List<@Nullable SortedRow> inputs = new ArrayList<>();
    private @Nullable Aggregation aggregation;
    private @Nullable Object aggregated;
    private int aggregatedStart;
    private int aggregatedEnd;

    WindowColumn(WindowCall call) {
      this.call = call;
      Aggregation reader =
          call.function() instanceof AggregateCall aggregate ? new Aggregation(aggregate) : null;
      for (SortedRow sorted : partition) {
        RowContext row = scope.at(sorted.row());
        inputs.add(
            reader == null
                ? new SortedRow(List.of(), row.valuesOf(call.function().children()))
                : reader.inputOf(row));
      }
    }

    @Nullable Object value() {
      return call.function() instanceof WindowOnlyCall function
          ? function.routine().implementation().evaluate(this)
          : aggregate((AggregateCall) call.function());
    }

    /** Goes on from the frame before where this one only adds rows to it. */
    private @Nullable Object aggregate(AggregateCall function) {
      int start = frameStart();
      int end = frameEnd();
      if (aggregation == null || start != aggregatedStart || end < aggregatedEnd) {
        aggregation = new Aggregation(function);
        aggregatedStart = start;
        aggregatedEnd = start;
      } else if (end == aggregatedEnd) {
        return aggregated;
      }
      while (aggregatedEnd < end) {
        scope.execution().step();
        aggregation.addInput(inputs.get(aggregatedEnd++));
      }
      aggregated = aggregation.result();
      return aggregated;
    }

    @Override
    public int size() {
      return partition.size();
    }

    @Override
    public int currentRow() {
      return current;
    }

    @Override
    public int peersStart() {
      return peersStart;
    }

    @Override
    public int peersEnd() {
      return peersEnd;
    }

    @Override
    public int peerGroup() {
      return peerGroup;
    }

    @Override
    public int frameStart() {
      return position(call.frame().start(), false);
    }

    @Override
    public int frameEnd() {
      return Math.max(frameStart(), position(call.frame().end(), true));
    }

    @Override
    public @Nullable Object argument(int index, int row) {
      scope.execution().step();
      return requireNonNull(inputs.get(row)).row().get(index);
    }

    /** The first row at a bound; for an end, the first row after it. */
    private int position(WindowFrame.Bound bound, boolean isEnd) {
      boolean countsRows = call.frame().unit() == WindowFrame.Unit.ROWS;
      return switch (bound.side()) {
        case UNBOUNDED_PRECEDING -> 0;
        case UNBOUNDED_FOLLOWING -> size();
        case CURRENT_ROW -> countsRows ? rowAt(0, isEnd) : isEnd ? peersEnd : peersStart;
        case PRECEDING, FOLLOWING -> {
          Object offset = requireNonNull(bound.offset().value());
          int sign = bound.side() == WindowFrame.Side.FOLLOWING ? 1 : -1;
          yield countsRows
              ? rowAt(sign * ((Number) offset).longValue(), isEnd)
              : keyAt(bound.offset(), sign, isEnd);
        }
      };
    }

    private int rowAt(long distance, boolean isEnd) {
      return (int) Math.max(0, Math.min(size(), current + distance + (isEnd ? 1 : 0)));
    }

    private int keyAt(Literal offset, int sign, boolean isEnd) {
      SortOrder key = call.orderBy().get(0);
      Object here = sortKey(current);
      Object bound =
          here == null
              ? null
              : RangeOffsets.shift(
                  here, offset, key.isAscending() ? sign : -sign, call.frame().settings().zone());
      int low = 0;
      int high = size();
      while (low < high) {
        int middle = (low + high) >>> 1;
        int side = key.compare(sortKey(middle), bound);
        if (side < 0 || (side == 0 && isEnd)) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }

    private @Nullable Object sortKey(int row) {
      return partition.get(row).keys().get(call.partitionBy().size());
    }
  }
}
