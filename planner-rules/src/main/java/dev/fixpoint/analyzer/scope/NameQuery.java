package dev.fixpoint.analyzer.scope;

import dev.fixpoint.name.NameIndex;
import io.vavr.collection.Array;

/**
 * One reading of a dotted name: its first parts as a qualifier, and the next as a column.
 *
 * @param qualifierLength how many of the parts are the qualifier
 * @param folded the column's name in the form that indexes hold
 */
record NameQuery(Array<String> parts, int qualifierLength, String folded, boolean caseSensitive) {
  static NameQuery of(Array<String> parts, int qualifierLength, boolean caseSensitive) {
    String folded =
        qualifierLength < parts.size() ? NameIndex.fold(parts.get(qualifierLength)) : "";
    return new NameQuery(parts, qualifierLength, folded, caseSensitive);
  }

  boolean matchesName(String name) {
    return same(parts.get(qualifierLength), name);
  }

  /** A qualifier as written may leave out the catalog, or the catalog and the schema. */
  boolean matchesQualifier(Array<String> qualifier) {
    int omitted = qualifier.size() - qualifierLength;
    boolean matches = omitted >= 0;
    for (int i = qualifierLength - 1; matches && i >= 0; i--) {
      matches = same(parts.get(i), qualifier.get(omitted + i));
    }
    return matches;
  }

  private boolean same(String written, String declared) {
    return caseSensitive ? written.equals(declared) : written.equalsIgnoreCase(declared);
  }
}
