package dev.fixpoint.interop.jdbc;

/**
 * A row of {@code getColumns}.
 *
 * @param code one of {@link java.sql.Types}
 * @param size the precision of a number, or the length of a string
 * @param digits the digits after the point, of a number or of seconds
 */
record ListedColumn(String name, int code, String typeName, int size, int digits, boolean notNull) {
  ListedColumn withTypeName(String corrected) {
    return new ListedColumn(name, code, corrected, size, digits, notNull);
  }

  ListedColumn withNotNull(boolean corrected) {
    return new ListedColumn(name, code, typeName, size, digits, corrected);
  }
}
