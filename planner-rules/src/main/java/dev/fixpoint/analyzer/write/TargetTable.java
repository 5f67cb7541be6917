package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AssumedColumns;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.context.OtherColumns;
import dev.fixpoint.analyzer.context.Usage;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.expression.UnknownValues;
import dev.fixpoint.analyzer.relation.ResolveRelations;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.name.StorageFormats;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.TargetName;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedRelation;
import dev.fixpoint.write.NotNullCheck;
import dev.fixpoint.write.RowCheck;
import dev.fixpoint.write.WriteTarget;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table that a write is being resolved against, and how it stores values. */
final class TargetTable {
  private static final String DELTA_AUTO_MERGE = "spark.databricks.delta.schema.autoMerge.enabled";

  /** Delta's and Iceberg's options that choose other rows to replace than the statement does. */
  private static final List<String> REPLACING_OPTIONS =
      List.of("replaceWhere", "overwriteSchema", "overwrite-mode");

  private final TargetName name;
  private final Table table;
  private final Array<TableColumn> added;
  private final Array<TableColumn> columns;
  private final Array<Column> row;
  private final NameIndex index;
  private final QueryScope scope;
  private final AnalysisState state;

  /** The generated columns that the statement gives a value of its own. */
  private final BitSet overridden = new BitSet();

  private TargetTable(
      TargetName name,
      Table table,
      Array<TableColumn> added,
      QueryScope scope,
      AnalysisState state) {
    this.name = name;
    this.table = table;
    this.added = added;
    this.columns = table.columns().appendAll(added);
    this.row = columns.map(column -> state.ids().fresh(column.name(), column.type().inQueries()));
    this.index = new NameIndex(columns.map(TableColumn::name));
    this.scope = scope;
    this.state = state;
    state.usage().declareTypes(columns, row);
  }

  /** The table of a name, which no CTE hides; null once the fault has been reported. */
  static @Nullable TargetTable find(TargetName name, QueryScope scope, AnalysisState state) {
    try {
      CatalogEntry entry =
          ResolveRelations.entryOf(
              new UnresolvedRelation(name.parts(), name.span()), QueryScope.ROOT, state);
      if (entry instanceof Table table) {
        TargetTable target = new TargetTable(name, table, Array.empty(), scope, state);
        for (String key : REPLACING_OPTIONS) {
          if (target.option(key).isDefined()) {
            throw SqlException.unsupported("the write option " + key);
          }
        }
        return target;
      }
      throw new SqlException(
          "EXPECT_TABLE_NOT_VIEW", "`" + entry.name() + "` is a view, and cannot be written to");
    } catch (SqlException e) {
      state.faults().report(e, name.span(), scope);
      return null;
    }
  }

  /**
   * Stands in for a write whose table is unknown, after looking for its expressions' own faults.
   */
  static LogicalPlan failed(LogicalPlan write, QueryScope scope, AnalysisState state) {
    ExpressionResolver resolver =
        new ExpressionResolver(state, scope.withRow(Namespace.unknown()), Clause.ASSIGNMENT);
    write.expressions().forEach(resolver::resolve);
    return state.failedPlan();
  }

  /** Under WITH SCHEMA EVOLUTION, this table with those of the columns whose names it lacks. */
  TargetTable evolvedFor(Array<Column> offered) {
    Array<TableColumn> missing =
        evolvesSchema()
            ? offered
                .filter(column -> positionOf(column.name()) < 0)
                .distinctBy(column -> NameIndex.fold(column.name()))
                .map(column -> TableColumn.of(column.name(), state.usage().declaredTypeOf(column)))
            : Array.empty();
    if (missing.isEmpty()) {
      return this;
    }
    TargetTable evolved = new TargetTable(name, table, missing, scope, state);
    evolved.needs(AccessControl.Kind.ALTER, Array.range(columns.size(), evolved.columns.size()));
    return evolved;
  }

  /** Asks for those of the columns that the table lacks, if it is an assumed one. */
  void assume(Array<String> names) {
    if (table.isAssumed()) {
      names
          .filter(column -> positionOf(column) < 0)
          .forEach(column -> AssumedColumns.request(assignableNames(), Array.of(column), state));
    }
  }

  /** Delta and Iceberg also take an option for it, and Delta a setting. */
  boolean evolvesSchema() {
    String format = table.properties().getOrDefault("provider", "");
    return name.evolvesSchema()
        || (!StorageFormats.isOfFiles(format)
            && option("mergeSchema")
                .orElse(option("merge-schema"))
                .exists("true"::equalsIgnoreCase))
        || (format.equalsIgnoreCase("delta")
            && state.coercion().settings().get(DELTA_AUTO_MERGE).exists("true"::equalsIgnoreCase));
  }

  private Option<String> option(String key) {
    return Array.ofAll(name.options().entrySet())
        .find(entry -> entry.getKey().equalsIgnoreCase(key))
        .map(Map.Entry::getValue);
  }

  Table table() {
    return table;
  }

  Array<TableColumn> columns() {
    return columns;
  }

  Array<Column> row() {
    return row;
  }

  /** The names by which the statement reads the table's row. Added columns have none yet. */
  Namespace names() {
    Array<String> qualifier = name.alias().map(Array::of).getOrElse(table.name().parts());
    return Namespace.of(
        row.zipWith(table.columns(), (column, declared) -> Entry.of(column, qualifier, declared)));
  }

  /** The names by which the statement assigns to the table's columns. */
  Namespace assignableNames() {
    Array<String> qualifier = name.alias().map(Array::of).getOrElse(table.name().parts());
    return Namespace.of(writable().map(position -> Entry.of(row.get(position), qualifier)));
  }

  /** The positions of the columns that are not hidden. */
  Array<Integer> writable() {
    return Array.range(0, columns.size()).reject(position -> columns.get(position).isHidden());
  }

  /** Notes that the statement reads the table's rows, as UPDATE, DELETE and MERGE do. */
  void noteRead() {
    state.usage().add(new Usage.Use(table, row.dropRight(added.size()), name.span(), scope));
  }

  /** Notes a right that the statement needs on the table, for some of its columns or none. */
  void needs(AccessControl.Kind kind, Array<Integer> positions) {
    Array<String> names = positions.map(position -> columns.get(position).name());
    state.access().writes().add(kind, table.name(), names, name.span());
  }

  boolean isPartitionColumn(int position) {
    return table.partitionColumns().contains(columns.get(position).name());
  }

  /** A column of the old row, which the statement reads without naming it in an expression. */
  Column read(int position) {
    state.usage().read(row.get(position));
    return row.get(position);
  }

  /** The position of a column that can be written, or -1. */
  int positionOf(String column) {
    Array<Integer> found = index.positionsOf(column).reject(at -> columns.get(at).isHidden());
    return found
        .find(at -> columns.get(at).name().equals(column))
        .orElse(() -> state.caseSensitive() ? Option.none() : found.headOption())
        .getOrElse(-1);
  }

  /** The position of a column that the statement names; -1 once the fault has been reported. */
  int require(UnresolvedAttribute column) {
    int position = positionOf(column.nameParts().last());
    if (position < 0) {
      reportUnknown(column);
    }
    return position;
  }

  void reportUnknown(UnresolvedAttribute column) {
    AssumedColumns.request(assignableNames(), column.nameParts(), state);
    new ExpressionResolver(state, scope.withRow(assignableNames()), Clause.ASSIGNMENT)
        .reportUnknown(column);
  }

  /** Whether the table computes a column's value when a new row has none. */
  boolean computes(int position) {
    TableColumn column = columns.get(position);
    return column.generation().isDefined()
        || column.identity().isDefined()
        || column.isHidden()
        || column.type() instanceof OtherColumns;
  }

  /** A column's DEFAULT, or else an untyped NULL. */
  Expression defaultOf(int position) {
    TableColumn column = columns.get(position);
    if (column.defaultValue().isEmpty()) {
      return Literal.NULL;
    }
    Expression value = definition(column.defaultValue().get(), Array.empty());
    // A literal such as '9999-12-31' is a valid default of a date, though no query could store it.
    return Faults.hasFailed(value) || state.coercion().assign(value, column.type()).isDefined()
        ? value
        : state.coercion().checkingErrors().explicitCast(value, column.type());
  }

  /** A value that the statement gives a column, as it is stored. */
  Expression given(Expression value, int position, boolean fieldsByName, Span where) {
    TableColumn column = columns.get(position);
    if (column.identity().exists(TableColumn.Identity::isAlways)) {
      return fail(
          "IDENTITY_COLUMN_NOT_ASSIGNABLE",
          "`" + column.name() + "` is GENERATED ALWAYS AS IDENTITY, and takes no value",
          where);
    }
    overridden.set(position, overridden.get(position) || column.generation().isDefined());
    Expression stored = converted(value, column.type(), column.name(), fieldsByName, where);
    return checked(namesDirectory(position) ? nullIfEmpty(stored) : stored, position);
  }

  /**
   * Whether the column is a string that becomes part of a directory's name, which cannot be empty.
   */
  private boolean namesDirectory(int position) {
    String format = table.properties().getOrDefault("provider", "").toLowerCase(Locale.ROOT);
    return columns.get(position).type().is(TypeKind.STRING)
        && isPartitionColumn(position)
        && !format.equals("iceberg")
        && !format.equals("paimon");
  }

  private static Expression nullIfEmpty(Expression text) {
    return Faults.hasFailed(text) ? text : Builtins.call("nullif", text, Literal.of(""));
  }

  /** What a new row has in a column that is given no value, and that the table does not compute. */
  Expression omitted(int position, Span where) {
    TableColumn column = columns.get(position);
    if (!column.isNullable() && column.defaultValue().isEmpty()) {
      return fail(
          "INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_FIND_DATA",
          "`" + column.name() + "` is NOT NULL and has no default, so it needs a value",
          where);
    }
    return checked(
        converted(defaultOf(position), column.type(), column.name(), false, where), position);
  }

  /** A generated column's value, in terms of {@link #row}. */
  Expression generated(int position) {
    TableColumn column = columns.get(position);
    Expression value = definition(column.generation().get(), row);
    return checked(converted(value, column.type(), column.name(), false, name.span()), position);
  }

  private Expression checked(Expression value, int position) {
    return Faults.hasFailed(value) ? value : NotNullCheck.of(value, columns.get(position));
  }

  /** A value under the store cast to the type of a column or field, which the path names. */
  Expression converted(
      Expression value, DataType type, String path, boolean fieldsByName, Span where) {
    if (Faults.hasFailed(value)) {
      return value;
    }
    if (value instanceof Parameter && !value.type().equals(type.inQueries())) {
      return converted(Casts.implicit(value, type.inQueries()), type, path, fieldsByName, where);
    }
    if (value.isNull()) {
      return Literal.nullOf(type.inQueries());
    }
    Expression taken = UnknownValues.as(value, type);
    if (taken != value) {
      return taken;
    }
    try {
      Expression aligned =
          fieldsByName ? FieldsByName.align(value, type, path, state.caseSensitive()) : value;
      return state
          .coercion()
          .assign(aligned, type)
          .getOrElse(
              () ->
                  fail(
                      "INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST",
                      "the column `%s` is %s, and takes no %s without a CAST"
                          .formatted(path, type, value.type()),
                      where));
    } catch (SqlException e) {
      state.faults().report(e, where, scope);
      return Faults.failedExpression();
    }
  }

  Expression fail(String errorClass, String message, Span where) {
    state.faults().report(errorClass, message, where, scope);
    return Faults.failedExpression();
  }

  /** The target of a write that stores no row. */
  WriteTarget withoutChecks() {
    return new WriteTarget(table, added, row, Array.empty(), name.options());
  }

  /** The target with its checks. Call it once all values are resolved. */
  WriteTarget withChecks() {
    List<RowCheck> checks = new ArrayList<>();
    table
        .checks()
        .forEach(check -> checks.add(new RowCheck(check.name(), definition(check.sql(), row))));
    overridden.stream()
        .forEach(
            position ->
                checks.add(
                    new RowCheck(
                        "generated column " + row.get(position).name(),
                        Expressions.nullSafeEqual(row.get(position), generated(position)))));
    return withoutChecks().withChecks(Array.ofAll(checks));
  }

  private Expression definition(String sql, Array<Column> inputs) {
    return TableDefinitionText.resolve(table.name(), sql, inputs, name.span(), state);
  }
}
