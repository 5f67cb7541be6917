package dev.fixpoint.sql.session;

import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.Misspellings;
import dev.fixpoint.sql.parser.ParsedStatement;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.Map;

/** Finds columns by name, in a list that may name none twice. */
final class ColumnPositions {
  private final SessionCatalog catalog;
  private final Array<String> names;
  private final Map<String, Integer> positions = new HashMap<>();

  ColumnPositions(Array<String> names, SessionCatalog catalog, Span where) {
    this.catalog = catalog;
    this.names = names;
    for (String name : names) {
      if (positions.put(catalog.keyOf(name), positions.size()) != null) {
        throw new SqlException(
            "COLUMN_ALREADY_EXISTS", "there are two columns named `" + name + "`", where);
      }
    }
  }

  static void requireDistinct(Array<String> names, SessionCatalog catalog, Span where) {
    new ColumnPositions(names, catalog, where);
  }

  /** The position of a name, or a failure of the given class. */
  int of(ParsedStatement.Name name, String errorClass) {
    Integer position = positions.get(catalog.keyOf(name.toString()));
    if (position == null) {
      throw new SqlException(
          new Diagnostic(errorClass, "the table has no column `" + name + "`", name.span())
              .withSuggestions(Misspellings.closest(name.toString(), names)));
    }
    return position;
  }
}
