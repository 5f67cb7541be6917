package dev.fixpoint.optimizer.joingraph;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import io.vavr.collection.Array;
import java.util.List;
import java.util.function.ToLongFunction;

/** An equivalence class: columns that inner joins make equal, and that can stand for each other. */
public final class EqualColumns {
  private final Array<Column> columns;
  private final long[] owners;
  private final long inputs;

  public EqualColumns(List<Column> members, ToLongFunction<Column> ownerOf) {
    long all = 0;
    this.columns = Array.ofAll(members);
    this.owners = new long[members.size()];
    for (int i = 0; i < owners.length; i++) {
      owners[i] = ownerOf.applyAsLong(members.get(i));
      all |= owners[i];
    }
    this.inputs = all;
  }

  public Array<Column> columns() {
    return columns;
  }

  /** The bit of the input that has the column at an index. */
  public long ownerAt(int index) {
    return owners[index];
  }

  /** The bits of all the inputs that have one of the columns. */
  public long inputs() {
    return inputs;
  }

  /** The first column that belongs to one of these inputs. */
  public Column in(long someInputs) {
    for (int i = 0; i < owners.length; i++) {
      if ((owners[i] & someInputs) != 0) {
        return columns.get(i);
      }
    }
    throw SqlException.internal("no input supplies " + columns.head());
  }
}
