package dev.fixpoint.sql.session;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.sql.command.AlterTable;
import dev.fixpoint.sql.command.TableConstraint;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;

/** Adds constraints to a table's definition, and drops them. */
final class TableConstraints {
  private TableConstraints() {}

  static Table add(Table table, TableConstraint constraint, SessionCatalog catalog) {
    ColumnPositions positions =
        new ColumnPositions(table.columns().map(TableColumn::name), catalog, Span.NONE);
    Array<Integer> members =
        constraint.columns().map(column -> positions.of(column, "COLUMN_NOT_DEFINED_IN_TABLE"));
    if (constraint.name().exists(name -> has(table, name))) {
      throw new SqlException(
          "CONSTRAINT_ALREADY_EXISTS",
          "there is a constraint `" + constraint.name().get() + "` already");
    }
    if (constraint.holds() && constraint.kind() == TableConstraint.Kind.CHECK) {
      String name =
          constraint.name().getOrElse(table.name().name() + "_chk_" + (table.checks().size() + 1));
      return table.withChecks(
          table.checks().append(new Table.Check(name, constraint.condition().get().sql())));
    }
    if (constraint.holds() && constraint.parent().isDefined()) {
      Array<String> own = members.map(i -> table.columns().get(i).name());
      Table linked =
          table.withForeignKeys(
              table
                  .foreignKeys()
                  .append(foreignKey(table, own, constraint.parent().get(), catalog)));
      return TableNotes.withConstraints(
          linked,
          named ->
              constraint
                  .name()
                  .map(NameIndex::fold)
                  .forEach(
                      name -> {
                        named.put(name, Array.empty());
                        named.put(name + TableNotes.FOREIGN_KEY, own);
                      }));
    }
    boolean isPrimary = constraint.kind() == TableConstraint.Kind.PRIMARY_KEY;
    Array<TableColumn> columns =
        table
            .columns()
            .zipWithIndex(
                (column, i) -> isPrimary && members.contains(i) ? column.notNull() : column);
    // UNIQUE allows many rows with NULL, which a table's key does not, so it counts only without.
    boolean isKey =
        constraint.isKey() && !members.map(columns::get).exists(TableColumn::isNullable);
    Array<String> key = isKey ? members.map(i -> columns.get(i).name()) : Array.empty();
    return TableNotes.withConstraints(
        isKey ? table.withColumns(columns).withUniqueKey(key) : table,
        named -> {
          constraint.name().forEach(name -> named.put(NameIndex.fold(name), key));
          if (isPrimary) {
            named.put(TableNotes.PRIMARY_KEY, key);
          }
        });
  }

  /** As in Spark, the parent need not exist yet. */
  private static Table.ForeignKey foreignKey(
      Table table, Array<String> columns, TableConstraint.Parent parent, SessionCatalog catalog) {
    Array<String> parentColumns = parent.columns().map(Name::last);
    if (!parentColumns.isEmpty() && parentColumns.size() != columns.size()) {
      throw new SqlException(
          "FOREIGN_KEY_COLUMN_MISMATCH",
          "a foreign key has as many columns as it refers to",
          parent.table().span());
    }
    TableName name = catalog.fullNameOf(parent.table());
    if (name.toString().equalsIgnoreCase(table.name().toString())) {
      name = table.name();
    }
    return new Table.ForeignKey(columns, name, parentColumns);
  }

  static Table drop(Table table, AlterTable.DropConstraint drop) {
    String name =
        drop.name()
            .map(written -> NameIndex.fold(written.last()))
            .getOrElse(TableNotes.PRIMARY_KEY);
    if (!has(table, name) && !drop.ifExists()) {
      throw new SqlException(
          "CONSTRAINT_DOES_NOT_EXIST",
          "the table has no "
              + drop.name().map(written -> "constraint `" + written + "`").getOrElse("primary key"),
          drop.name().map(Name::span).getOrElse(Span.NONE));
    }
    Array<String> key = TableNotes.of(table).constraints().getOrDefault(name, Array.empty());
    Table without =
        withKeys(table, table.uniqueKeys().remove(key))
            .withForeignKeys(
                table
                    .foreignKeys()
                    .removeFirst(
                        each ->
                            each.columns()
                                .equals(
                                    TableNotes.of(table)
                                        .constraints()
                                        .get(name + TableNotes.FOREIGN_KEY))))
            .withChecks(table.checks().filter(check -> !check.name().equalsIgnoreCase(name)));
    return TableNotes.withConstraints(
        without,
        named ->
            named
                .entrySet()
                .removeIf(
                    entry ->
                        entry.getKey().equals(name)
                            || entry.getKey().equals(name + TableNotes.FOREIGN_KEY)
                            || (!key.isEmpty() && entry.getValue().equals(key))));
  }

  static Table withKeys(Table table, Array<Array<String>> keys) {
    return keys.foldLeft(table.withoutUniqueKeys(), Table::withUniqueKey);
  }

  private static boolean has(Table table, String name) {
    return TableNotes.of(table).constraints().containsKey(NameIndex.fold(name))
        || table.checks().exists(check -> check.name().equalsIgnoreCase(name));
  }
}
