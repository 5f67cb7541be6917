package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedCast;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedValues;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries out INSERT: matches a query's columns with a table's, converts them, and adds the rows.
 */
final class Inserts {
  private final SessionCatalog catalog;
  private final Analyzer analyzer;
  private final boolean computesRows;

  Inserts(SessionCatalog catalog, Analyzer analyzer, boolean computesRows) {
    this.computesRows = computesRows;
    this.catalog = catalog;
    this.analyzer = analyzer;
  }

  /** Each insertion of the statement reads the tables as they were before it. */
  void execute(ParsedStatement.Insert insert, QueryContext context) {
    Map<TableName, StoredTable> changed = new LinkedHashMap<>();
    for (ParsedStatement.Insertion insertion : insert.insertions()) {
      if (!(catalog.require(insertion.table(), context) instanceof Table table)) {
        throw new SqlException(
            "EXPECT_TABLE_NOT_VIEW",
            "`" + insertion.table() + "` is a view",
            insertion.table().span());
      }
      StoredTable target =
          changed.getOrDefault(table.name(), catalog.contentsOf(table, insertion.table()));
      changed.put(table.name(), insertInto(target, insertion, context));
    }
    changed.values().forEach(catalog::put);
  }

  private StoredTable insertInto(
      StoredTable target, ParsedStatement.Insertion insertion, QueryContext context) {
    Array<TableColumn> columns = target.table().columns();
    Span where = insertion.table().span();
    ColumnPositions positions = new ColumnPositions(columns.map(TableColumn::name), catalog, where);
    Map<Integer, Expression> partition = staticPartition(target, insertion, positions, context);
    Array<Integer> filled =
        insertion.columns().isEmpty()
            ? Array.range(0, columns.size()).removeAll(partition.keySet())
            : positionsOf(insertion.columns(), positions, partition, "UNRESOLVED_COLUMN");
    LogicalPlan written =
        insertion.byName() ? insertion.source() : withDefaults(insertion.source(), filled, target);
    LogicalPlan source = analyzer.analyze(written, context).plan();
    if (insertion.byName()) {
      Array<ParsedStatement.Name> names =
          source.output().map(column -> new ParsedStatement.Name(Array.of(column.name()), where));
      filled =
          positionsOf(names, positions, partition, "INCOMPATIBLE_DATA_FOR_TABLE.EXTRA_COLUMNS");
    }
    if (filled.size() != source.output().size()) {
      throw new SqlException(
          "INSERT_COLUMN_ARITY_MISMATCH",
          filled.size()
              + " columns are to be filled, but the query gives "
              + source.output().size(),
          where);
    }
    Map<Integer, Expression> values = new HashMap<>(partition);
    filled.forEachWithIndex((position, i) -> values.put(position, source.output().get(i)));
    Array<List<@Nullable Object>> rows =
        rows(
            Array.tabulate(columns.size(), i -> valueFor(target, i, values.get(i), where)),
            source,
            context);
    return (insertion.overwrite() ? target.without(row -> isIn(partition, columns, row)) : target)
        .plus(rows);
  }

  private Array<Integer> positionsOf(
      Array<ParsedStatement.Name> names,
      ColumnPositions positions,
      Map<Integer, Expression> partition,
      String errorClass) {
    for (ParsedStatement.Name name : names) {
      if (partition.containsKey(positions.of(name, errorClass))) {
        throw new SqlException(
            "STATIC_PARTITION_COLUMN_IN_INSERT_COLUMN_LIST",
            "PARTITION gives `" + name + "` its value already",
            name.span());
      }
    }
    ColumnPositions.requireDistinct(
        names.map(ParsedStatement.Name::toString),
        catalog,
        names.isEmpty() ? Span.NONE : names.head().span());
    return names.map(name -> positions.of(name, errorClass));
  }

  /** The values that PARTITION gives, by the positions of their columns. */
  private Map<Integer, Expression> staticPartition(
      StoredTable target,
      ParsedStatement.Insertion insertion,
      ColumnPositions positions,
      QueryContext context) {
    Map<Integer, Expression> values = new HashMap<>();
    for (ParsedStatement.PartitionValue entry : insertion.partition()) {
      int position = positions.of(entry.column(), "PARTITIONS_NOT_FOUND");
      if (!target.isPartitionColumn(position)) {
        throw new SqlException(
            "PARTITIONS_NOT_FOUND",
            "`" + entry.column() + "` is no partition column",
            entry.column().span());
      }
      if (entry.value().isDefined()) {
        DataType type = target.table().columns().get(position).type().inQueries();
        Expression cast =
            new UnresolvedCast(entry.value().get(), type, false, entry.column().span());
        Expression value =
            valueFor(target, position, constant(cast, context), entry.column().span());
        values.put(
            position,
            new Literal(run(Array.of(value), Values.oneRow(), context).head().get(0), type));
      }
    }
    return values;
  }

  private static boolean isIn(
      Map<Integer, Expression> partition, Array<TableColumn> columns, List<@Nullable Object> row) {
    return partition.entrySet().stream()
        .allMatch(
            entry ->
                columns
                        .get(entry.getKey())
                        .type()
                        .compareNullsFirst(
                            row.get(entry.getKey()), entry.getValue().constantValue())
                    == 0);
  }

  /** Replaces each DEFAULT that is a whole cell of VALUES or a whole item of SELECT. */
  private static LogicalPlan withDefaults(
      LogicalPlan source, Array<Integer> filled, StoredTable target) {
    int count = 0;
    if (source instanceof UnresolvedValues values && values.columnNames().size() == filled.size()) {
      count = values.expressions().size();
    } else if (source instanceof UnresolvedSelect select
        && select.items().size() == filled.size()) {
      count = select.items().size();
    }
    List<Expression> expressions = source.expressions().toJavaList();
    for (int i = 0; i < count; i++) {
      if (expressions.get(i) instanceof UnresolvedAttribute name
          && name.span().text().equalsIgnoreCase("default")) {
        int column = filled.get(i % filled.size());
        Expression value =
            target
                .defaultOf(column)
                .map(StoredTable.Default::written)
                .getOrElse(new UnresolvedLiteral(Literal.NULL, name.span()));
        expressions.set(i, value);
      }
    }
    return source.withExpressions(Array.ofAll(expressions));
  }

  private static Expression valueFor(
      StoredTable target, int position, @Nullable Expression given, Span where) {
    TableColumn column = target.table().columns().get(position);
    if (given == null) {
      return target
          .defaultOf(position)
          .map(StoredTable.Default::value)
          .getOrElse(Literal.nullOf(column.type().inQueries()));
    }
    return Coercion.ANSI
        .assign(given, column.type())
        .getOrElseThrow(
            () ->
                new SqlException(
                    "INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST",
                    "the column `"
                        + column.name()
                        + "` is "
                        + column.type()
                        + ", and takes no "
                        + given.type()
                        + " without a CAST",
                    where));
  }

  Expression constant(Expression written, QueryContext context) {
    return analyzer.analyzeExpression(written, DataTypes.struct(), context).expression();
  }

  Array<List<@Nullable Object>> rows(
      Array<? extends Expression> values, LogicalPlan source, QueryContext context) {
    return computesRows ? run(values, source, context) : Array.empty();
  }

  private static Array<List<@Nullable Object>> run(
      Array<? extends Expression> values, LogicalPlan source, QueryContext context) {
    ColumnIds ids = PlanIds.after(source);
    LogicalPlan plan = new Project(values.map(value -> ids.alias(value, "value")), source);
    return Interpreter.create().withDeadline(context.deadline()).run(plan);
  }
}
