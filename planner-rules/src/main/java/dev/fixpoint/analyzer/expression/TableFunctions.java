package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Values;
import dev.fixpoint.type.StructField;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedTableFunction;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Resolves a call that stands in FROM or in a LATERAL VIEW. */
public final class TableFunctions {
  private TableFunctions() {}

  /** The rows of a call in FROM. */
  public static LogicalPlan resolve(
      UnresolvedTableFunction call, QueryScope scope, AnalysisState state) {
    if (CallResolver.lookup(call.nameParts(), state).isEmpty()) {
      Option<StoredFunction> stored = state.catalogs().findFunction(call.nameParts(), scope);
      if (stored.isEmpty()) {
        throw new SqlException(
            CallResolver.unknownFunction(
                "UNRESOLVABLE_TABLE_VALUED_FUNCTION", call.nameParts(), call.span(), state));
      }
      if (!stored.get().isExternal()) {
        return StoredCalls.table(stored.get(), call, scope, state);
      }
    }
    UnresolvedFunction function =
        new UnresolvedFunction(
            call.nameParts(), call.arguments(), UnresolvedFunction.Clauses.NONE, call.span());
    return resolve(function, Array.empty(), "NOT_A_TABLE_FUNCTION", scope, state)
            instanceof GeneratorCall generator
        ? new Generate(generator, columnsOf(generator, Array.empty(), state), Values.oneRow())
        : state.failedPlan();
  }

  /** Fresh columns for what a generator gives, under these names or, without any, its own. */
  public static Array<Column> columnsOf(
      GeneratorCall generator, Array<String> names, AnalysisState state) {
    Array<StructField> fields = generator.type().fields();
    if (!names.isEmpty() && names.size() != fields.size()) {
      throw new SqlException(
          "UDTF_ALIAS_NUMBER_MISMATCH",
          generator.name()
              + " gives "
              + Counts.of(fields.size(), "column")
              + ", but has "
              + Counts.of(names.size(), "name"));
    }
    return fields.zipWith(
        names.isEmpty() ? fields.map(StructField::name) : names,
        (field, name) -> state.ids().fresh(name, field.type()));
  }

  /** The generator that a call stands for, or the stand-in of a fault. */
  public static Expression resolve(
      UnresolvedFunction call,
      Array<String> columnNames,
      String errorClass,
      QueryScope scope,
      AnalysisState state) {
    ExpressionResolver resolver = new ExpressionResolver(state, scope, Clause.FROM);
    Expression resolved =
        UnknownValues.asGenerator(resolver.resolveOrGenerator(call), columnNames, state);
    if (resolved instanceof GeneratorCall || Faults.hasFailed(resolved)) {
      return resolved;
    }
    return resolver.fail(errorClass, call.name() + " gives a value, not rows", call);
  }
}
