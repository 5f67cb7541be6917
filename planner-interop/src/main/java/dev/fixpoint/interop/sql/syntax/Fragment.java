package dev.fixpoint.interop.sql.syntax;

/** A piece of a query. Pieces are put together without copying, and printed once at the end. */
public interface Fragment {
  void print(SqlPrinter out);

  /** Roughly how many characters it prints. */
  long length();

  static long lengthOf(Iterable<? extends Fragment> fragments) {
    long length = 0;
    for (Fragment fragment : fragments) {
      length += fragment.length() + 2;
    }
    return length;
  }
}
