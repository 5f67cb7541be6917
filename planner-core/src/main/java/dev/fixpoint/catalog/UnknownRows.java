package dev.fixpoint.catalog;

import dev.fixpoint.diagnostic.SqlException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that are not in memory, so that reading them is refused. */
record UnknownRows(String what) implements Iterable<List<@Nullable Object>> {
  @Override
  public Iterator<List<@Nullable Object>> iterator() {
    throw SqlException.unsupported("running a query over " + what);
  }
}
