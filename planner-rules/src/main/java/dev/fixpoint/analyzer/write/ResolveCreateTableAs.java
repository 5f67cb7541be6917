package dev.fixpoint.analyzer.write;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.AssumedColumns;
import dev.fixpoint.analyzer.context.Usage;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.CharType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.unresolved.TableLayout;
import dev.fixpoint.unresolved.UnresolvedCreateTableAs;
import dev.fixpoint.write.CreateTableAs;
import io.vavr.Tuple;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Map;

/**
 * Defines the table of CREATE TABLE … AS by its query's columns, and puts those in the table's
 * order. A column that hands on a CHAR or VARCHAR keeps that type.
 */
public final class ResolveCreateTableAs extends AnalyzerRule<UnresolvedCreateTableAs> {
  public ResolveCreateTableAs() {
    super(UnresolvedCreateTableAs.class);
  }

  @Override
  protected LogicalPlan apply(
      UnresolvedCreateTableAs create, QueryScope scope, AnalysisState state) {
    TableName name = NewEntries.nameOf(create.name(), state);
    LogicalPlan query = AssumedColumns.withOneMarker(state.asQuery(create.child()), state);
    if (state.faults().count() > 0) {
      return state.failedPlan();
    }
    Array<TableColumn> columns =
        query
            .output()
            .map(column -> TableColumn.of(column.name(), state.usage().declaredTypeOf(column)));
    Table table =
        create.isClone()
            ? cloned(name, create.layout(), state)
            : create.layout().define(name, columns, state.coercion().settings());
    Map<String, Column> byName =
        query.output().toJavaMap(column -> Tuple.of(column.name(), column));
    Array<NamedExpression> values =
        table
            .columns()
            .map(
                column ->
                    stored(requireNonNull(byName.get(column.name())), column.type(), query, state));
    return new CreateTableAs(table, create.name().mode(), Project.of(values, query));
  }

  /** A view's use is noted after those of its tables, so the last use is the statement's own. */
  private static Table cloned(TableName name, TableLayout layout, AnalysisState state) {
    List<Usage.Use> uses = state.usage().uses();
    if (!(uses.get(uses.size() - 1).entry() instanceof Table original)) {
      throw new SqlException("EXPECT_TABLE_NOT_VIEW", "only a table can be cloned");
    }
    return layout
        .defineLike(name, original, state.coercion().settings())
        .withChecks(original.checks());
  }

  /** A union has the CHAR type of its first input, so the values of the others need padding. */
  private static NamedExpression stored(
      Column value, DataType type, LogicalPlan query, AnalysisState state) {
    if (!(type instanceof CharType text) || text.isVarying() || !query.contains(Trait.UNION)) {
      return value;
    }
    Expression length =
        Builtins.call("greatest", Builtins.call("length", value), Literal.of(text.length()));
    return state.ids().alias(Builtins.call("rpad", value, length), value.name());
  }
}
