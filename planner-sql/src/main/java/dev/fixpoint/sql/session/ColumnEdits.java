package dev.fixpoint.sql.session;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.name.Misspellings;
import dev.fixpoint.sql.command.ColumnChange;
import dev.fixpoint.sql.command.ColumnDefinition;
import dev.fixpoint.sql.command.WrittenExpression;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CharType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.Names;
import dev.fixpoint.unresolved.TableLayout;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Applies a {@link ColumnChange} to a table and to its rows. The fields of a struct are edited as
 * the columns of a table are, at any depth: {@code a.element.b} is a field of the structs in an
 * array, and {@code key} and {@code value} lead into a map.
 */
final class ColumnEdits {
  /** A column or a field after the change, and where its value comes from in the old row. */
  private record Slot(
      TableColumn column,
      Option<String> oldName,
      Function<List<@Nullable Object>, @Nullable Object> value) {
    Slot with(TableColumn changed) {
      return new Slot(changed, oldName, value);
    }

    Slot converted(Retyping retyping) {
      return new Slot(
          column.withType(retyping.type()), oldName, row -> retyping.apply(value.apply(row)));
    }
  }

  /** A value's new type, and how to convert one that is not NULL. */
  private record Retyping(DataType type, Conversion.Converter converter) {
    @Nullable Object apply(@Nullable Object value) {
      return value == null ? null : converter.convert(value);
    }
  }

  private final SessionCatalog catalog;
  private final DefinitionChecks checks;
  private final StoredTable contents;
  private final Table table;

  ColumnEdits(SessionCatalog catalog, DefinitionChecks checks, StoredTable contents) {
    this.catalog = catalog;
    this.checks = checks;
    this.contents = contents;
    this.table = contents.table();
  }

  StoredTable apply(ColumnChange change) {
    Array<Slot> slots = slotsOf(table.columns());
    if (change instanceof ColumnChange.ReplaceAll replace) {
      return rebuilt(replaced(slots, replace.columns()));
    }
    Name name = ((ColumnChange.OfOne) change).name();
    return rebuilt(
        within(slots, name, name.parts().init(), siblings -> edited(siblings, name, change)));
  }

  private static Array<Slot> slotsOf(Array<TableColumn> columns) {
    return columns.zipWithIndex(
        (column, i) -> new Slot(column, Option.some(column.name()), row -> row.get(i)));
  }

  /** Edits the fields of the struct that a path leads to. */
  private Array<Slot> within(
      Array<Slot> slots, Name name, Array<String> path, UnaryOperator<Array<Slot>> edit) {
    if (path.isEmpty()) {
      return edit.apply(slots);
    }
    int position = require(slots, path.head(), name);
    Slot parent = slots.get(position);
    return slots.update(
        position, parent.converted(within(parent.column().type(), name, path.tail(), edit)));
  }

  private Retyping within(
      DataType type, Name name, Array<String> path, UnaryOperator<Array<Slot>> edit) {
    Array<TableColumn> members = membersOf(type);
    Array<Slot> slots = within(slotsOf(members), name, path, edit);
    Array<DataType> types = slots.map(slot -> slot.column().type());
    if (type instanceof StructType) {
      Array<StructField> fields =
          slots.map(slot -> new StructField(slot.column().name(), slot.column().type()));
      return new Retyping(new StructType(fields), value -> valuesOf(slots, listOf(value)));
    }
    if (members.isEmpty()
        || !slots.map(slot -> slot.column().name()).equals(members.map(TableColumn::name))) {
      throw new SqlException(
          "INVALID_FIELD_NAME", "`" + name + "` is not in a struct", name.span());
    }
    if (type instanceof ArrayType) {
      return new Retyping(
          DataTypes.array(types.head()), value -> each(listOf(value), slots.head(), 1));
    }
    return new Retyping(
        DataTypes.map(types.head(), types.last()),
        value ->
            new MapValue(
                each(((MapValue) value).keys(), slots.head(), 2),
                each(((MapValue) value).values(), slots.last(), 2)));
  }

  private static Array<TableColumn> membersOf(DataType type) {
    if (type instanceof StructType struct) {
      return struct.fields().map(field -> TableColumn.of(field.name(), field.type()));
    }
    if (type instanceof MapType map) {
      return Array.of(
          TableColumn.of("key", map.keyType()), TableColumn.of("value", map.valueType()));
    }
    return type instanceof ArrayType array
        ? Array.of(TableColumn.of("element", array.element()))
        : Array.empty();
  }

  /**
   * Converts an array's elements, or a map's keys or values, by a slot that reads a row of that
   * width.
   */
  private static List<@Nullable Object> each(
      List<? extends @Nullable Object> values, Slot slot, int width) {
    List<@Nullable Object> converted = new ArrayList<>();
    values.forEach(value -> converted.add(slot.value().apply(Collections.nCopies(width, value))));
    return converted;
  }

  private static List<@Nullable Object> listOf(Object value) {
    return new ArrayList<>((List<?>) value);
  }

  private static List<@Nullable Object> valuesOf(Array<Slot> slots, List<@Nullable Object> row) {
    List<@Nullable Object> values = new ArrayList<>(slots.size());
    slots.forEach(slot -> values.add(slot.value().apply(row)));
    return values;
  }

  private Array<Slot> edited(Array<Slot> slots, Name name, ColumnChange change) {
    if (change instanceof ColumnChange.Add add) {
      return added(slots, add);
    }
    if (change instanceof ColumnChange.Drop drop
        && drop.ifExists()
        && positionOf(slots, name.last()) < 0) {
      return slots;
    }
    int position = require(slots, name.last(), name);
    Slot slot = slots.get(position);
    if (change instanceof ColumnChange.Drop) {
      if (slots.size() == 1) {
        throw new SqlException(
            "CANNOT_DROP_ALL_COLUMNS",
            "`" + name + "` is the only column or field left",
            name.span());
      }
      return slots.removeAt(position);
    }
    if (change instanceof ColumnChange.Move move) {
      return inserted(slots.removeAt(position), slot, move.position());
    }
    if (change instanceof ColumnChange.Rename rename) {
      requireFree(slots.removeAt(position), rename.newName());
      return slots.update(position, slot.with(slot.column().withName(rename.newName().last())));
    }
    if (change instanceof ColumnChange.Retype retype) {
      return slots.update(position, slot.converted(retyping(slot.column(), retype.type(), name)));
    }
    return slots.update(position, slot.with(annotated(slot.column(), name, change)));
  }

  private TableColumn annotated(TableColumn column, Name name, ColumnChange change) {
    if (change instanceof ColumnChange.SetComment comment) {
      return column.withComment(comment.comment().getOrNull());
    }
    if (change instanceof ColumnChange.SetNullable set) {
      return column.withNullable(set.nullable());
    }
    Option<WrittenExpression> value = ((ColumnChange.SetDefault) change).value();
    if (value.isDefined()
        && (name.parts().size() > 1
            || column.generation().isDefined()
            || column.identity().isDefined())) {
      throw SqlException.unsupported("a default for a field or a generated column")
          .orAt(name.span());
    }
    value.forEach(written -> checks.defaultValue(written, column));
    return column.withDefault(value.map(WrittenExpression::sql).getOrNull());
  }

  private Array<Slot> added(Array<Slot> slots, ColumnChange.Add add) {
    ColumnDefinition definition = add.column();
    Name name = definition.name();
    if (add.ifNotExists() && positionOf(slots, name.last()) >= 0) {
      return slots;
    }
    requireFree(slots, name);
    boolean isField = name.parts().size() > 1;
    if (definition.generated().isDefined()
        || definition.identity().isDefined()
        || (isField && definition.defaultValue().isDefined())) {
      throw SqlException.unsupported("adding a generated column, or a field with a default,")
          .orAt(name.span());
    }
    // The rows that are there get the default too.
    Object value =
        definition
            .defaultValue()
            .map(written -> checks.valueOfDefault(written, definition.column()))
            .getOrNull();
    Slot slot = new Slot(definition.column(), Option.none(), row -> value);
    return add.position().isDefined()
        ? inserted(slots, slot, add.position().get())
        : slots.insert(slots.size() - (isField ? 0 : trailingPartitionColumns().size()), slot);
  }

  private Array<String> trailingPartitionColumns() {
    return TableLayout.putsPartitionsLast(table) ? table.partitionColumns() : Array.empty();
  }

  private Array<Slot> inserted(Array<Slot> slots, Slot slot, ColumnChange.Position position) {
    return slots.insert(
        position.after().map(after -> require(slots, after.last(), after) + 1).getOrElse(0), slot);
  }

  /** A column that keeps its name keeps its values. */
  private Array<Slot> replaced(Array<Slot> slots, Array<ColumnDefinition> columns) {
    Array<Slot> kept =
        slots.filter(slot -> trailingPartitionColumns().contains(slot.column().name()));
    Array<Slot> all =
        columns
            .map(
                definition -> {
                  checks.column(definition, table);
                  int position = positionOf(slots, definition.name().last());
                  if (position < 0) {
                    return new Slot(definition.column(), Option.none(), row -> null);
                  }
                  Slot old = slots.get(position);
                  return old.converted(retyping(old.column(), definition.type(), definition.name()))
                      .with(definition.column());
                })
            .appendAll(kept);
    ColumnPositions.requireDistinct(
        all.map(slot -> slot.column().name()), catalog, columns.head().name().span());
    return all;
  }

  /**
   * A type may widen. Hive reads its files as whatever type is declared, so it allows any other as
   * well; the values that it would then read are not known.
   */
  private Retyping retyping(TableColumn column, DataType type, Name name) {
    DataType old = column.type();
    if (old.equals(type)) {
      return new Retyping(type, value -> value);
    }
    if (old.is(TypeKind.STRING)
        && type.is(TypeKind.STRING)
        && lengthOf(old) <= lengthOf(type)
        && !(type instanceof CharType text && !text.isVarying())) {
      return new Retyping(type, value -> value);
    }
    boolean widens =
        (old.isNumeric() && catalog.settings().coercion().special().widens(old, type))
            || (old.is(TypeKind.DATE) && type.is(TypeKind.TIMESTAMP_NTZ))
            || old.is(TypeKind.NULL)
            || old.contains(TypeKind.UNSUPPORTED);
    Option<Conversion> conversion =
        widens ? Casts.conversion(old, type.inQueries()) : Option.none();
    if (conversion.isDefined()) {
      return new Retyping(type, conversion.get().converter());
    }
    if (!table.properties().getOrDefault("provider", "hive").equalsIgnoreCase("hive")
        || !contents.rows().isEmpty()) {
      throw new SqlException(
          "NOT_SUPPORTED_CHANGE_COLUMN",
          "`" + name + "` cannot change from " + old + " to " + type,
          name.span());
    }
    return new Retyping(type, value -> value);
  }

  private static int lengthOf(DataType text) {
    return text instanceof CharType bounded ? bounded.length() : Integer.MAX_VALUE;
  }

  private int positionOf(Array<Slot> slots, String name) {
    String key = catalog.keyOf(name);
    return slots.indexWhere(slot -> catalog.keyOf(slot.column().name()).equals(key));
  }

  private int require(Array<Slot> slots, String part, Name name) {
    int position = positionOf(slots, part);
    if (position < 0) {
      throw new SqlException(
          new Diagnostic(
                  "UNRESOLVED_COLUMN", "there is no column or field `" + part + "`", name.span())
              .withSuggestions(
                  Misspellings.closest(part, slots.map(slot -> slot.column().name()))));
    }
    return position;
  }

  private void requireFree(Array<Slot> slots, Name name) {
    if (positionOf(slots, name.last()) >= 0) {
      throw new SqlException(
          "COLUMN_ALREADY_EXISTS",
          "there is a column or field `" + name + "` already",
          name.span());
    }
  }

  /** The keys and the partitioning follow their columns' names. */
  private StoredTable rebuilt(Array<Slot> slots) {
    Map<String, String> newNames = new HashMap<>();
    slots.forEach(slot -> slot.oldName().forEach(old -> newNames.put(old, slot.column().name())));
    UnaryOperator<Array<String>> renamedKey =
        key ->
            key.forAll(newNames::containsKey)
                ? key.map(column -> newNames.getOrDefault(column, column))
                : Array.empty();
    Table changed =
        table
            .withColumns(slots.map(Slot::column))
            .withStatistics(Option::none)
            .withForeignKeys(
                table
                    .foreignKeys()
                    .map(
                        key ->
                            new Table.ForeignKey(
                                renamedKey.apply(key.columns()), key.parent(), key.parentColumns()))
                    .reject(key -> key.columns().isEmpty()))
            .withPartitioning(table.partitioning().map(field -> renamed(field, newNames)));
    Array<Array<String>> keys =
        table
            .uniqueKeys()
            .map(renamedKey)
            .filter(key -> !key.isEmpty() && !hasNullable(changed, key));
    Table result =
        TableNotes.withConstraints(
            TableConstraints.withKeys(changed, keys),
            named -> named.replaceAll((name, key) -> renamedKey.apply(key)));
    checks.keptExpressions(result, catalog.settings().reader());
    return contents.redefined(result, contents.rows().map(row -> valuesOf(slots, row)));
  }

  private static boolean hasNullable(Table table, Array<String> key) {
    return table.columns().exists(column -> column.isNullable() && key.contains(column.name()));
  }

  private static Table.PartitionField renamed(
      Table.PartitionField field, Map<String, String> newNames) {
    Option<String> transform = field.transform();
    for (String column : field.columns()) {
      String newName = newNames.get(column);
      if (newName == null) {
        throw SqlException.unsupported("dropping the partition column `" + column + "`");
      }
      String mention = "(?i)(?<![\\w`])`?" + Pattern.quote(column) + "`?(?![\\w(])";
      transform =
          transform.map(
              text ->
                  newName.equals(column)
                      ? text
                      : text.replaceAll(mention, Matcher.quoteReplacement(Names.quoted(newName))));
    }
    return new Table.PartitionField(
        field.columns().map(column -> newNames.getOrDefault(column, column)), transform);
  }
}
