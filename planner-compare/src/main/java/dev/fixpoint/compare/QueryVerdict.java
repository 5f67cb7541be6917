package dev.fixpoint.compare;

import dev.fixpoint.compare.run.Row;
import dev.fixpoint.compare.run.RowText;
import dev.fixpoint.expr.Column;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link QueryComparer} found. {@code toString} is the whole of it, for people. */
public sealed interface QueryVerdict {
  /**
   * It is proved that the queries have the same possible results, on all data that keeps the
   * tables' declarations and on which neither fails.
   *
   * @param proof how, in a few words
   */
  record Equivalent(String proof) implements QueryVerdict {
    @Override
    public String toString() {
      return "Equivalent: " + proof + ".\n";
    }
  }

  /**
   * Both queries succeed on some rows, and one gives a result that the other cannot.
   *
   * @param witness INSERT statements that put those rows into the empty tables
   * @param onlyInOrder whether the results have the same rows, in orders that the queries promise
   */
  record Different(Array<String> witness, QueryRows first, QueryRows second, boolean onlyInOrder)
      implements QueryVerdict {
    @Override
    public String toString() {
      return (onlyInOrder ? "Different in order" : "Different")
          + (witness.isEmpty()
              ? " on empty tables.\n"
              : witness.mkString(" after:\n  ", ";\n  ", ";\n"))
          + section("The first gives", first)
          + section("The second gives", second);
    }

    private static String section(String title, QueryRows result) {
      return RowText.section(title, result.columns(), result.rows().map(Row::new).asJava());
    }
  }

  /**
   * Neither a proof nor a witness was found.
   *
   * @param attempts what was tried, and how each attempt ended
   */
  record Undecided(Array<String> attempts) implements QueryVerdict {
    @Override
    public String toString() {
      return attempts.mkString("Undecided.\n  ", ".\n  ", ".\n");
    }
  }

  /** What a query gives on a witness. */
  record QueryRows(Array<Column> columns, Array<List<@Nullable Object>> rows) {}
}
