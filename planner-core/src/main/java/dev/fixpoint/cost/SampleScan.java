package dev.fixpoint.cost;

import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs a filter over a table's sample. It stops once enough rows have passed, or once the conjuncts
 * that must be interpreted have used up their budget.
 */
final class SampleScan {
  private static final int ENOUGH_HITS = 300;

  /** The conjuncts that the sample cannot answer. */
  final List<Expression> unanswered = new ArrayList<>();

  /** The conjuncts on one column that select a range of its codes. */
  final List<CodeRange> ranges = new ArrayList<>();

  private final Function<Column, @Nullable SampledColumn> columns;
  private final int sampledRows;
  private final List<IntPredicate> otherTests = new ArrayList<>();
  private final SampledRow interpreter;
  private final BitSet passed = new BitSet();

  /** The rows in the narrowest range, if those are few. No other row can pass. */
  private final @Nullable BitSet candidates;

  private int currentRow;
  private int scanned;
  private int hits;

  /** The rows whose code in a column is at least {@code from} and below {@code to}. */
  record CodeRange(SampledColumn column, int from, int to) implements IntPredicate {
    @Override
    public boolean test(int row) {
      int code = column.codes[row];
      return code >= from && code < to;
    }

    int rows() {
      return column.countWithin(from, to);
    }
  }

  SampleScan(
      Array<Expression> conjuncts,
      int sampledRows,
      Function<Column, @Nullable SampledColumn> columns) {
    this.columns = columns;
    this.sampledRows = sampledRows;
    this.interpreter =
        new SampledRow(column -> sampled(column).value(sampled(column).codes[currentRow]));
    for (Expression conjunct : conjuncts) {
      if (!SampledRow.canEvaluate(conjunct)
          || conjunct.exists(
              node -> node instanceof Column column && columns.apply(column) == null)) {
        unanswered.add(conjunct);
      } else {
        add(compile(conjunct));
      }
    }
    ranges.sort(Comparator.comparingInt(CodeRange::rows));
    CodeRange narrowest = ranges.isEmpty() ? null : ranges.get(0);
    this.candidates =
        narrowest == null || narrowest.rows() > sampledRows / 4
            ? null
            : narrowest.column().rowsWithin(narrowest.from(), narrowest.to());
    scan(ENOUGH_HITS);
  }

  private void add(IntPredicate test) {
    if (!(test instanceof CodeRange range)) {
      otherTests.add(test);
      return;
    }
    for (int i = 0; i < ranges.size(); i++) {
      CodeRange other = ranges.get(i);
      if (other.column() == range.column()) {
        ranges.set(
            i,
            new CodeRange(
                range.column(), max(range.from(), other.from()), min(range.to(), other.to())));
        return;
      }
    }
    ranges.add(range);
  }

  /** Goes on to the end of the uniform rows, if the budget allows. */
  void finish() {
    scan(Integer.MAX_VALUE);
  }

  private void scan(int enough) {
    int row = candidateFrom(scanned);
    for (;
        row < sampledRows && hits < enough && !interpreter.isExhausted();
        row = candidateFrom(row + 1)) {
      if (passes(row)) {
        passed.set(row);
        hits++;
      }
    }
    scanned = row;
  }

  private int candidateFrom(int row) {
    int next = candidates == null ? row : candidates.nextSetBit(row);
    return next < 0 ? sampledRows : next;
  }

  boolean passes(int row) {
    for (int i = 0; i < ranges.size(); i++) {
      if (!ranges.get(i).test(row)) {
        return false;
      }
    }
    for (int i = 0; i < otherTests.size(); i++) {
      if (!otherTests.get(i).test(row)) {
        return false;
      }
    }
    return true;
  }

  boolean isExhausted() {
    return interpreter.isExhausted();
  }

  int scanned() {
    return scanned;
  }

  int hits() {
    return hits;
  }

  /** Which of the scanned rows passed. */
  BitSet passed() {
    return passed;
  }

  private SampledColumn sampled(Column column) {
    return requireNonNull(columns.apply(column));
  }

  private IntPredicate compile(Expression condition) {
    if (condition instanceof Connective connective) {
      IntPredicate[] tests =
          connective.operands().map(this::compile).toJavaArray(IntPredicate[]::new);
      boolean deciding = connective.decidingValue();
      return row -> {
        for (IntPredicate test : tests) {
          if (test.test(row) == deciding) {
            return deciding;
          }
        }
        return !deciding;
      };
    }
    IntPredicate direct =
        condition instanceof Call call
                && !call.arguments().isEmpty()
                && call.argument(0) instanceof Column column
            ? byCodes(call, sampled(column))
            : null;
    if (direct != null) {
      return direct;
    }
    IntPredicate interpreted =
        row -> {
          currentRow = row;
          return interpreter.evaluate(condition) instanceof Boolean truth && truth;
        };
    return condition.references().size() == 1
        ? oncePerValue(interpreted, sampled(condition.collect(Column.class).head()))
        : interpreted;
  }

  private static IntPredicate oncePerValue(IntPredicate test, SampledColumn column) {
    byte[] answers = new byte[column.distinctValues() + 1];
    return row -> {
      int slot = column.codes[row] + 1;
      if (answers[slot] == 0) {
        answers[slot] = (byte) (test.test(row) ? 1 : -1);
      }
      return answers[slot] > 0;
    };
  }

  /** Null unless the call tests the column against constants. */
  private static @Nullable IntPredicate byCodes(Call call, SampledColumn column) {
    int end = column.distinctValues();
    List<Object> constants = Selectivity.constantsOf(call);
    if (constants == null) {
      return null;
    }
    return switch (call.operator()) {
      case IS_NULL -> new CodeRange(column, SampledColumn.NULL, 0);
      case IS_NOT_NULL -> new CodeRange(column, 0, end);
      case EQUAL ->
          new CodeRange(
              column, column.firstFrom(constants.get(0)), column.firstAfter(constants.get(0)));
      case LESS -> new CodeRange(column, 0, column.firstFrom(constants.get(0)));
      case LESS_OR_EQUAL -> new CodeRange(column, 0, column.firstAfter(constants.get(0)));
      case GREATER -> new CodeRange(column, column.firstAfter(constants.get(0)), end);
      case GREATER_OR_EQUAL -> new CodeRange(column, column.firstFrom(constants.get(0)), end);
      case IN -> {
        BitSet members = new BitSet();
        constants.forEach(
            value -> members.set(column.firstFrom(value) + 1, column.firstAfter(value) + 1));
        yield row -> members.get(column.codes[row] + 1);
      }
      default -> null;
    };
  }
}
