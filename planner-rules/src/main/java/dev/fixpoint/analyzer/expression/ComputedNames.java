package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** Evaluates the argument of {@code IDENTIFIER(expression)}. */
public final class ComputedNames {
  private ComputedNames() {}

  /**
   * The text of the name; null if a fault was reported. It sees parameters and variables, and no
   * column.
   */
  public static @Nullable String evaluate(
      Expression written, QueryScope scope, AnalysisState state) {
    if (written.contains(Trait.SUBQUERY)) {
      throw notConstant("holds a subquery", written);
    }
    QueryScope outermost = scope;
    while (outermost.enclosing() != null) {
      outermost = outermost.enclosing();
    }
    ExpressionResolver resolver =
        new ExpressionResolver(
            state, outermost.withRow(Namespace.of(Array.empty())), Clause.IDENTIFIER);
    Expression value = resolver.resolve(written);
    if (Faults.hasFailed(value)) {
      return null;
    }
    if (!value.isFoldable()) {
      throw notConstant("has no value yet, or differs from row to row", written);
    }
    if (value.type().is(TypeKind.STRING) && value.constantValue() instanceof String text) {
      return text;
    }
    throw notConstant(
        value.type().is(TypeKind.STRING) ? "is NULL" : "is of type " + value.type(), written);
  }

  static SqlException notConstant(String flaw, Expression written) {
    return new SqlException(
        "NOT_A_CONSTANT_STRING",
        "IDENTIFIER takes a constant string, and this " + flaw,
        Written.spanOf(written));
  }
}
