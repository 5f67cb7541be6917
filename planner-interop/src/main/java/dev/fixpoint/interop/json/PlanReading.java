package dev.fixpoint.interop.json;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.ReadOptions;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.TableRequest;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.function.FunctionTable;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataType;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the reading of one plan asks of the planner: tables, functions, types and limits. */
final class PlanReading {
  /** Views, functions and rules add levels and ids to those of a statement's text. */
  private static final long GROWTH = 10;

  private static final String STALE = "STALE_PLAN";

  private final Planner planner;
  private final Map<String, StoredForm<?>> forms;
  private final QueryContext context;
  private final Map<String, DataType> types = new HashMap<>();
  private final Map<List<Object>, Option<Table>> tables = new HashMap<>();
  private @Nullable SqlException catalogFailure;

  PlanReading(Planner planner, Map<String, StoredForm<?>> forms, QueryContext context) {
    this.planner = planner;
    this.forms = forms;
    this.context = context;
  }

  static SqlException stale(String reason) {
    return new SqlException(STALE, "the stored plan must be made again: " + reason);
  }

  /** Whether an error is about what the planner has, and says nothing against the text. */
  boolean isOfPlanner(SqlException failure) {
    return failure == catalogFailure || failure.diagnostic().errorClass().equals(STALE);
  }

  @Nullable StoredForm<?> formOf(String kind) {
    return forms.get(kind);
  }

  FunctionTable functions() {
    return planner.functions();
  }

  DataType parseType(String sql) {
    return types.computeIfAbsent(sql, planner::parseType);
  }

  DataType parseSchema(String sql) {
    return planner.parseSchema(sql);
  }

  /** Each table is asked for once, so that all its uses see one version. */
  Option<Table> lookup(TableName name, ReadOptions read) {
    return tables.computeIfAbsent(List.of(name, read), key -> ask(name, read));
  }

  private Option<Table> ask(TableName name, ReadOptions read) {
    TableRequest request = new TableRequest(name, true, read, context, context.deadline());
    try {
      return planner
          .lookup(request)
          .filter(Table.class::isInstance)
          .map(table -> read.isEmpty() ? (Table) table : ((Table) table).withReadOptions(read));
    } catch (SqlException e) {
      catalogFailure = e;
      throw e;
    }
  }

  void checkDepth(int depth) {
    context.deadline().check();
    require(depth, GROWTH * planner.limits().nesting(), "levels");
  }

  /** A set of columns is a bit set, which one huge id would make huge. */
  void checkId(int id) {
    require(id, GROWTH * planner.limits().columns(), "ids");
  }

  void checkWidth(int columns) {
    require(columns, planner.limits().columns(), "columns in a node");
  }

  private static void require(int actual, long most, String what) {
    if (actual > most) {
      throw SqlException.limitExceeded("the stored plan has more than " + most + " " + what);
    }
  }
}
