package dev.fixpoint.testkit.optimizer;

import dev.fixpoint.cast.Coercion;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.FieldPath;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.ScanSource;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.function.Extractions;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.sql.Catalogs;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * A source that accepts or declines each offer as it is told, and computes its rows from nothing
 * but what it has accepted. It shows what it was offered.
 */
public record ObligingSource(
    Table table, LogicalPlan work, String accepted, BooleanSupplier accepts) implements ScanSource {
  /** The tables of a script in a catalog {@code lake}, each with such a source. */
  public static Catalog catalog(String script, BooleanSupplier accepts) {
    Catalog plain = Catalogs.fromDdl(script);
    MemoryCatalog lake = new MemoryCatalog("lake");
    for (String name : plain.entryNames("default")) {
      Table table =
          ((Table) plain.lookup("default", name, false).get())
              .withName(new TableName("lake", "default", name));
      lake.put(
          table.withHandle(
              new ObligingSource(table, Relation.of(table, new ColumnIds(0)), "", accepts)));
    }
    return lake;
  }

  /** It enforces a test of one column, and at most skips by the others. */
  @Override
  public Option<Filtered> applyFilter(Array<Expression> conditions) {
    Array<Expression> enforced =
        conditions.filter(each -> each.references().size() == 1 && accepts.getAsBoolean());
    return after(Filter.of(enforced.map(this::own), work), "filter" + conditions.size())
        .map(source -> new Filtered(source, conditions.removeAll(enforced)));
  }

  @Override
  public Option<ScanSource> applyAggregate(Array<Expression> keys, Array<AggregateCall> calls) {
    ColumnIds ids = new ColumnIds(100);
    Array<Alias> results = calls.map(call -> ids.alias(own(call), "result"));
    return after(
        keys.isEmpty()
            ? Aggregate.global(results, work)
            : Aggregate.grouped(keys.map(key -> ids.alias(own(key), "key")), results, work),
        "aggregate");
  }

  @Override
  public Option<ScanSource> applyLimit(long count, Array<SortOrder> order) {
    LogicalPlan sorted =
        order.isEmpty() ? work : new Sort(order.map(key -> (SortOrder) own(key)), work);
    return after(new Limit(count, 0, sorted), (order.isEmpty() ? "limit" : "top") + count);
  }

  @Override
  public Option<ScanSource> applyProjection(Array<FieldPath> paths) {
    ColumnIds ids = new ColumnIds(100);
    return after(
        new Project(paths.map(path -> ids.alias(read(path), "value")), work),
        paths.mkString("read(", ", ", ")"));
  }

  @Override
  public Option<Iterator<List<Object>>> rows() {
    return Option.some(Interpreter.create().run(work).iterator());
  }

  private Expression read(FieldPath path) {
    return path.fields()
        .foldLeft(
            column(path.column()),
            (base, field) -> Extractions.extract(base, Literal.of(field), Coercion.ANSI));
  }

  private Expression own(Expression offered) {
    return offered.transformUp(
        node -> node instanceof Column column ? column(column.name()) : node);
  }

  private Expression column(String name) {
    return work.output().find(column -> column.name().equals(name)).get();
  }

  private Option<ScanSource> after(LogicalPlan more, String offer) {
    return Option.when(
        accepts.getAsBoolean(),
        () -> new ObligingSource(table, more, (accepted + " " + offer).strip(), accepts));
  }

  @Override
  public String toString() {
    return accepted;
  }
}
