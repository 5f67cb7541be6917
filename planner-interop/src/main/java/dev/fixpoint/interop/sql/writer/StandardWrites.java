package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.syntax.SqlPrinter;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.CreateMode;
import dev.fixpoint.write.CreateTableAs;
import dev.fixpoint.write.CreateView;
import dev.fixpoint.write.Delete;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.Merge;
import dev.fixpoint.write.MergeClause;
import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Write;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The statements of a write in DuckDB and PostgreSQL. */
final class StandardWrites {
  private static final String STAGED = "fixpoint_new_rows";

  private final Dialect dialect;
  private final Markers markers;
  private final Deadline deadline;

  StandardWrites(Dialect dialect, Markers markers, Deadline deadline) {
    this.markers = markers;
    this.dialect = dialect;
    this.deadline = deadline;
  }

  String text(Write write) {
    if (write instanceof CreateTableAs create) {
      return create("TABLE", create.mode(), create.table(), create.assignments(), create.source());
    }
    if (write instanceof CreateView create) {
      return create(
          "VIEW",
          create.mode(),
          Table.of(create.view().name()),
          create.assignments(),
          create.source());
    }
    if (!(write instanceof TableWrite change)) {
      throw dialect.refusal("a write to a directory");
    }
    if (!change.target().addedColumns().isEmpty() || !change.target().options().isEmpty()) {
      throw dialect.refusal("a write that has options, or adds columns to its table,");
    }
    if (change instanceof Insert insert) {
      return insert(insert);
    }
    return rowChange(
        change instanceof Merge merge ? guarded(MergeByRowId.ifNeeded(merge, dialect)) : change);
  }

  /** DuckDB also computes a clause's values for the rows that its condition turns away. */
  private Merge guarded(Merge merge) {
    if (!dialect.has(Feature.EAGER_CONNECTIVES)) {
      return merge;
    }
    Array<Expression> operands = Array.of(merge.condition());
    Map<MergeClause.When, Array<Expression>> earlier = new HashMap<>();
    for (MergeClause clause : merge.clauses()) {
      Array<Expression> before = earlier.getOrDefault(clause.when(), Array.empty());
      Array<Expression> tried = before.append(clause.condition());
      boolean needsGuard =
          tried.forAll(Expression::isDeterministic)
              && !(before.isEmpty() && clause.condition().isTrue());
      operands =
          operands
              .append(clause.condition())
              .appendAll(
                  clause
                      .assignments()
                      .map(Assignment::value)
                      .map(
                          value -> {
                            Literal nothing = Literal.nullOf(value.type());
                            return needsGuard && value.canFail()
                                ? new Case(
                                    before
                                        .flatMap(other -> Array.of(other, nothing))
                                        .appendAll(Array.of(clause.condition(), value, nothing)))
                                : value;
                          }));
      earlier.put(clause.when(), tried);
    }
    return (Merge) merge.withExpressions(operands);
  }

  private String create(
      String kind, CreateMode mode, Table table, Array<Assignment> columns, LogicalPlan source) {
    boolean isView = kind.equals("VIEW");
    boolean isTemporary = table.name().catalog().isEmpty();
    boolean exists =
        switch (mode) {
          case CREATE -> true;
          case IF_NOT_EXISTS -> !isView;
          case CREATE_OR_REPLACE -> isView || dialect.has(Feature.REPLACE_TABLE);
          case REPLACE -> false;
        };
    if (!exists || (isTemporary && !table.name().schema().isEmpty())) {
      throw dialect.refusal(
          exists
              ? "a global temporary view"
              : mode.name().replace('_', ' ') + " for a " + kind.toLowerCase(Locale.ROOT));
    }
    return (mode == CreateMode.CREATE_OR_REPLACE ? "CREATE OR REPLACE " : "CREATE ")
        + (isTemporary ? "TEMPORARY " : "")
        + kind
        + (mode == CreateMode.IF_NOT_EXISTS ? " IF NOT EXISTS " : " ")
        + (isTemporary ? dialect.quote(table.name().name()) : name(table))
        + " "
        + RowChangeWriter.columnList(columns, dialect)
        + " AS\n"
        + query(source);
  }

  /** The new rows are computed before the old ones go, since they may read those, or fail. */
  private String insert(Insert insert) {
    String columns = RowChangeWriter.columnList(insert.assignments(), dialect);
    String into = "INSERT INTO " + name(insert.table()) + " " + columns + "\n";
    String rows =
        query(Project.of(insert.assignments().map(each -> (Column) each.value()), insert.source()));
    if (insert.mode() == Insert.Mode.APPEND) {
      return into + rows;
    }
    return String.join(
        ";\n",
        "CREATE TEMPORARY TABLE " + STAGED + " " + columns + " AS\n" + rows,
        rowChange(new Delete(insert.target(), replaced(insert))),
        into + "SELECT * FROM " + STAGED,
        "DROP TABLE " + STAGED);
  }

  /** The condition for the old rows that an INSERT removes. */
  private Expression replaced(Insert insert) {
    return switch (insert.mode()) {
      case OVERWRITE ->
          And.of(
              insert
                  .staticPartition()
                  .map(
                      constant ->
                          Expressions.nullSafeEqual(
                              insert.target().row().get(constant.position()), constant.value())));
      case REPLACE_WHERE -> insert.condition();
      case OVERWRITE_PARTITIONS -> throw dialect.refusal("a dynamic overwrite");
      case REPLACE_MATCHING -> throw dialect.refusal("REPLACE USING or REPLACE ON");
      case APPEND, IF_NOT_EXISTS -> throw dialect.refusal("INSERT OVERWRITE … IF NOT EXISTS");
    };
  }

  private String rowChange(TableWrite change) {
    QueryWriter writer = new QueryWriter(dialect, change, markers, deadline);
    return SqlPrinter.print(
        RowChangeWriter.write(change, writer), List.of(), writer.aliases, deadline);
  }

  private String query(LogicalPlan plan) {
    return QueryWriter.write(plan, dialect, markers, deadline);
  }

  private String name(Table table) {
    return dialect.tableNames().apply(table).map(dialect::quote).mkString(".");
  }
}
