package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.expression.TableFunctions;
import dev.fixpoint.analyzer.expression.UnknownValues;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.unresolved.UnresolvedSubqueryAlias;
import io.vavr.collection.Array;
import java.util.Map;

/**
 * Puts a FROM item's columns under its alias, and renames them if the alias lists names.
 *
 * <pre>x AS t(a)  →  SubqueryAlias(t, Project([x.c AS a], x))</pre>
 */
public final class ResolveSubqueryAliases extends AnalyzerRule<UnresolvedSubqueryAlias> {
  public ResolveSubqueryAliases() {
    super(UnresolvedSubqueryAlias.class);
  }

  @Override
  protected LogicalPlan apply(
      UnresolvedSubqueryAlias alias, QueryScope scope, AnalysisState state) {
    if (alias.child() instanceof Generate generate
        && generate.child().output().isEmpty()
        && UnknownValues.asGenerator(generate.generator(), alias.columnNames(), state)
            instanceof GeneratorCall named
        && named != generate.generator()) {
      Array<Column> columns = TableFunctions.columnsOf(named, alias.columnNames(), state);
      return new SubqueryAlias(
          Array.of(alias.name()), new Generate(named, columns, generate.child()));
    }
    Namespace names = state.namespaceOf(alias.child());
    Array<String> qualifier = Array.of(alias.name());
    if (alias.columnNames().isEmpty()) {
      Namespace qualified = names.qualifiedAs(qualifier);
      boolean hidesColumns = qualified.width() < names.width();
      LogicalPlan child =
          hidesColumns
              ? new Project(qualified.entries().map(Entry::column), alias.child())
              : alias.child();
      return state.expose(new SubqueryAlias(qualifier, child), qualified);
    }
    String errorClass =
        alias.child() instanceof Generate
            ? "NUM_TABLE_VALUE_ALIASES_MISMATCH"
            : "ASSIGNMENT_ARITY_MISMATCH";
    Array<Column> columns =
        ColumnLists.match(alias.columnNames(), names, errorClass, alias.span(), scope, state);
    Array<Alias> items =
        columns.zipWith(alias.columnNames(), (column, name) -> state.ids().alias(column, name));
    columns
        .zipWith(items, Map::entry)
        .forEach(pair -> state.usage().rename(pair.getKey(), pair.getValue().column()));
    return new SubqueryAlias(qualifier, new Project(items, alias.child()));
  }
}
