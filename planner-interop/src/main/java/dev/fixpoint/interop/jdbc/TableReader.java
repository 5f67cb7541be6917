package dev.fixpoint.interop.jdbc;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.collection.Map;
import io.vavr.control.Option;
import java.sql.SQLException;
import java.util.StringJoiner;

/**
 * Describes a table or view. A view becomes a table too: its text is in the database's dialect, and
 * is the database's to expand.
 */
final class TableReader {
  private final Metadata metadata;
  private final Product product;
  private final Map<String, DataType> chosenTypes;

  TableReader(Metadata metadata, Map<String, DataType> chosenTypes) {
    this.metadata = metadata;
    this.product = metadata.product();
    this.chosenTypes = chosenTypes;
  }

  /** Nothing, if the table has been dropped since it was listed. */
  Option<Table> read(ListedTable listed, Option<String> mount) throws SQLException {
    Array<ListedColumn> columns = product.columns(metadata, listed);
    if (columns.isEmpty()) {
      return Option.none();
    }
    TableName stored = listed.tableName();
    TableName name =
        new TableName(mount.getOrElse(stored.catalog()), stored.schema(), stored.name());
    Table table =
        Table.of(name, columns.map(column -> describe(column, listed.isStored())))
            .withProperty("kind", listed.kind())
            .withHandle(new StoredName(stored));
    Array<String> key = listed.isStored() ? metadata.primaryKey(listed) : Array.empty();
    boolean keyHolds =
        !key.isEmpty()
            && key.forAll(part -> columns.exists(each -> isSoundPart(each, part)))
            && product.enforces(metadata, listed, key);
    return Option.some(keyHolds ? table.withUniqueKey(key) : table);
  }

  /** A key that allows NULL allows it twice, and a chosen type may round two values to one. */
  private boolean isSoundPart(ListedColumn column, String keyPart) {
    return column.name().equals(keyPart) && column.notNull() && chosenFor(column).isEmpty();
  }

  private TableColumn describe(ListedColumn listed, boolean isStored) {
    MappedType mapped = chosenFor(listed).getOrElse(() -> product.typeOf(listed));
    TableColumn column =
        TableColumn.of(listed.name(), mapped.type())
            .withHandle(new StoredType(listed.typeName(), mapped.needsCast(), listed.guarantees()));
    return isStored && listed.notNull() ? column.notNull() : column;
  }

  private Option<MappedType> chosenFor(ListedColumn column) {
    MappedType mapped = product.typeOf(column);
    return mapped.isLacking()
        ? chosenTypes.get(NameIndex.fold(mapped.type().name())).map(MappedType::wider)
        : Option.none();
  }

  /** A query for all rows, with a filler for the columns that no plan can read. */
  String selectAll(ListedTable listed, Table table) throws SQLException {
    StringJoiner list = new StringJoiner(", ", "SELECT ", " FROM " + metadata.quote(listed));
    for (TableColumn column : table.columns()) {
      list.add(DriverValues.canRead(column.type()) ? metadata.quote(column.name()) : "0");
    }
    return list.toString();
  }
}
