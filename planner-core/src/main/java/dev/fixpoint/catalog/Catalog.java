package dev.fixpoint.catalog;

import dev.fixpoint.diagnostic.SqlException;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * Tables and views by schema and name. One query asks for a name only when it meets it, and only
 * once. A catalog that is shared between threads must be safe for that.
 *
 * <p>A catalog whose name is empty holds temporary views: those of its empty schema are found
 * before any table by a one-part name, and those of another schema by a two-part name.
 */
public interface Catalog {
  String name();

  /**
   * The first part of its entries' names, where that is not {@link #name}. A query may use it too,
   * unless another catalog has that name.
   */
  default Option<String> alias() {
    return Option.none();
  }

  /**
   * The table or view of this name, if there is one. To report anything else, such as a lost
   * connection, throw a {@link dev.fixpoint.diagnostic.SqlException}.
   */
  Option<CatalogEntry> lookup(String schema, String name, boolean caseSensitive);

  /**
   * The SQL function of this name, if there is one. It is asked only for a name that is not built
   * in.
   */
  default Option<StoredFunction> lookupFunction(String schema, String name) {
    return Option.none();
  }

  /**
   * What the analyzer calls. Override it to serve nested namespaces, time travel or read options,
   * or to see who asks. By default it asks {@link #lookup(String, String, boolean)}, and refuses
   * time travel and options, which an engine that does not know of them would ignore.
   */
  default Option<CatalogEntry> lookup(TableRequest request) {
    TableName name = request.name();
    if (name.namespace().size() != 1) {
      return Option.none();
    }
    Option<CatalogEntry> entry = lookup(name.schema(), name.name(), request.caseSensitive());
    if (!request.read().isEmpty() && entry.exists(Table.class::isInstance)) {
      throw SqlException.unsupported("in the catalog `" + name() + "`, " + request.read());
    }
    return entry;
  }

  /**
   * Whether it can hold names that differ only in letter case. A query then asks for each spelling
   * that it meets, also where case is otherwise ignored.
   */
  default boolean distinguishesCase() {
    return false;
  }

  /** The names in a schema, for suggestions and completion. */
  default Array<String> entryNames(String schema) {
    return Array.empty();
  }

  /** The schemas, for suggestions and completion. */
  default Array<String> schemaNames() {
    return Array.empty();
  }
}
