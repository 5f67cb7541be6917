package dev.fixpoint.analyzer.context;

import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.scope.ViewFrame;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The faults found so far. Analysis goes on after one, with a stand-in that silences its
 * consequences.
 */
public final class Faults {
  /** Suggestions take time, and nobody reads those of a flood of faults. */
  private static final int FAULTS_WITH_SUGGESTIONS = 100;

  private final List<Diagnostic> found = new ArrayList<>();

  /** Stands in for an expression that failed. */
  public static Expression failedExpression() {
    return Literal.nullOf(DataTypes.ERROR);
  }

  public static boolean hasFailed(Expression expression) {
    return expression.type() == DataTypes.ERROR;
  }

  public static boolean anyFailed(Array<? extends Expression> expressions) {
    boolean failed = false;
    for (int i = 0; !failed && i < expressions.size(); i++) {
      failed = hasFailed(expressions.get(i));
    }
    return failed;
  }

  /**
   * Reports a failure at a span, unless it has its own. One that must end the analysis is thrown
   * on.
   */
  public void report(SqlException failure, Span span, QueryScope scope) {
    if (!failure.isRecoverable() || failure.errorClass().equals("LIMIT_EXCEEDED")) {
      throw failure.diagnostic().span().isKnown() || scope.view() != null
          ? failure
          : failure.orAt(span);
    }
    failure.diagnostics().forEach(fault -> report(fault.orAt(span), scope));
  }

  public void report(String errorClass, String message, Span span, QueryScope scope) {
    report(new Diagnostic(errorClass, message, span), scope);
  }

  public void report(Diagnostic fault, QueryScope scope) {
    Diagnostic placed = fault;
    for (ViewFrame frame = scope.view(); frame != null; frame = frame.enclosing()) {
      placed = placed.inViewUsedAt(frame.use());
    }
    found.add(placed);
  }

  /** Takes back the faults after the first so many, and gives them. */
  public Array<Diagnostic> withdrawAfter(int count) {
    List<Diagnostic> later = found.subList(count, found.size());
    Array<Diagnostic> withdrawn = Array.ofAll(later);
    later.clear();
    return withdrawn;
  }

  public int count() {
    return found.size();
  }

  public boolean wantsSuggestions() {
    return found.size() < FAULTS_WITH_SUGGESTIONS;
  }

  /** Each fault once, although a named window's is found at each use. */
  public Array<Diagnostic> inSourceOrder() {
    if (found.isEmpty()) {
      return Array.empty();
    }
    Comparator<Diagnostic> inStatement =
        Comparator.comparingInt(fault -> fault.spanInStatement().start());
    return Array.ofAll(found)
        .distinctBy(Diagnostic::toString)
        .sorted(inStatement.thenComparingInt(fault -> fault.span().start()));
  }
}
