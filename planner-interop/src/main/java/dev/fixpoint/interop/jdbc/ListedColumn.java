package dev.fixpoint.interop.jdbc;

import java.util.Set;

/**
 * A row of {@code getColumns}, and what a {@link Product} finds out besides.
 *
 * @param code one of {@link java.sql.Types}
 * @param size the precision of a number, or the length of a string
 * @param digits the digits after the point, of a number or of seconds
 */
record ListedColumn(
    String name,
    int code,
    String typeName,
    int size,
    int digits,
    boolean notNull,
    Set<StoredType.Guarantee> guarantees) {
  private static final String COLLATE = " COLLATE";

  ListedColumn(String name, int code, String typeName, int size, int digits, boolean notNull) {
    this(name, code, typeName, size, digits, notNull, Set.of());
  }

  ListedColumn withTypeName(String corrected) {
    return new ListedColumn(name, code, corrected, size, digits, notNull, guarantees);
  }

  ListedColumn withNotNull(boolean corrected) {
    return new ListedColumn(name, code, typeName, size, digits, corrected, guarantees);
  }

  ListedColumn withGuarantees(Set<StoredType.Guarantee> known) {
    return new ListedColumn(name, code, typeName, size, digits, notNull, known);
  }

  /** This column as one whose text the database does not compare by code point. */
  ListedColumn collated() {
    return withTypeName(typeName + COLLATE);
  }

  boolean isCollated() {
    return typeName.endsWith(COLLATE);
  }
}
