package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Or;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.type.DataType;
import dev.fixpoint.unresolved.UnresolvedUnpivot;
import io.vavr.collection.Array;

/**
 * Turns UNPIVOT into a generator with one row for each group of columns.
 *
 * <pre>
 * UNPIVOT (v FOR n IN (a, b))  →  Generate(inline(array(struct('a', a), struct('b', b))) AS [n, v])
 * </pre>
 */
public final class ResolveUnpivot extends AnalyzerRule<UnresolvedUnpivot> {
  public ResolveUnpivot() {
    super(UnresolvedUnpivot.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedUnpivot unpivot, QueryScope scope, AnalysisState state) {
    Namespace input = state.namespaceOf(unpivot.child());
    ExpressionResolver resolver = new ExpressionResolver(state, scope.withRow(input), Clause.FROM);
    Array<Array<Expression>> groups =
        unpivot.groups().map(group -> group.columns().map(resolver::resolve));
    if (input.isIncomplete() || groups.exists(Faults::anyFailed)) {
      return state.failedPlan();
    }
    if (groups.exists(group -> !group.forAll(Column.class::isInstance))) {
      throw new SqlException(
          "UNPIVOT_REQUIRES_ATTRIBUTES", "UNPIVOT takes columns, not their fields");
    }
    int width = unpivot.valueColumns().size();
    if (groups.exists(group -> group.size() != width)) {
      throw new SqlException(
          "UNPIVOT_VALUE_SIZE_MISMATCH",
          "each group of UNPIVOT must have " + Counts.of(width, "column"));
    }
    Array<DataType> types =
        Array.tabulate(
            width, position -> commonType(groups.map(group -> group.get(position).type()), state));
    Array<String> names = unpivot.valueColumns().prepend(unpivot.nameColumn());
    Array<Expression> rows =
        groups.zipWith(
            unpivot.groups(),
            (group, written) ->
                Expressions.struct(
                    names,
                    group
                        .zipWith(types, state.coercion()::cast)
                        .prepend(Literal.of(labelOf(written)))));
    GeneratorCall generator =
        (GeneratorCall) Builtins.call("inline", Expressions.array(rows.head().type(), rows));
    Array<Column> generated =
        generator.type().fields().map(field -> state.ids().fresh(field.name(), field.type()));
    LogicalPlan plan = new Generate(generator, generated, unpivot.child());
    if (!unpivot.includesNulls()) {
      plan = new Filter(Or.of(generated.tail().map(Expressions::isNotNull)), plan);
    }
    Array<Entry> entries =
        input
            .visible()
            .filter(entry -> !generator.references().contains(entry.column()))
            .appendAll(generated.map(Entry::unqualified));
    return state.expose(new Project(entries.map(Entry::column), plan), Namespace.of(entries));
  }

  private static DataType commonType(Array<DataType> types, AnalysisState state) {
    return state
        .coercion()
        .special()
        .commonTypeKeepingStrings(types)
        .getOrElseThrow(
            () ->
                new SqlException(
                    "UNPIVOT_VALUE_DATA_TYPE_MISMATCH",
                    "one value of UNPIVOT mixes " + types.distinct().mkString(" and ")));
  }

  private static String labelOf(UnresolvedUnpivot.Group group) {
    return group
        .alias()
        .getOrElse(() -> group.columns().map(column -> column.nameParts().last()).mkString("_"));
  }
}
