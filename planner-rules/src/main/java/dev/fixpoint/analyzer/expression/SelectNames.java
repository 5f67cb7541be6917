package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedWindow;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the clauses of one SELECT can refer to besides its input. */
public interface SelectNames {
  SelectNames NONE = new SelectNames() {};

  /** The aliases of the select list so far, for a name in a later item. */
  default Namespace.@Nullable Match lateralAlias(Array<String> parts) {
    return null;
  }

  /** The expression with each use of a select list's alias replaced by its definition. */
  default Expression inlineAliases(Expression resolved) {
    return resolved;
  }

  /** Whether an expression, whose aliases are inlined, reads a column of a selected generator. */
  default boolean usesGenerator(Expression resolved) {
    return false;
  }

  /** The column for a call of {@code window} or {@code session_window}, which the input gets. */
  default Expression timeWindow(UnresolvedFunction call, Supplier<Array<Expression>> arguments) {
    throw SqlException.unsupported("`" + call.name() + "` outside a select list and GROUP BY");
  }

  /** Whether an input column is a grouping key as it is. */
  default boolean isGroupingKey(Column column) {
    return false;
  }

  /** Whether an expression is written just as a grouping key is. */
  default boolean isWrittenAsGroupingKey(Expression unresolved) {
    return false;
  }

  default Option<UnresolvedWindow> window(String name) {
    return Option.none();
  }
}
