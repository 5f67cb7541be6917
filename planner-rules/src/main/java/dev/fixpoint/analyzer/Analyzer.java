package dev.fixpoint.analyzer;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.AnalyzedExpression;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.context.AccessCheck;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.AnalyzerSettings;
import dev.fixpoint.analyzer.context.TableAssumptions;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ComputedNames;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.expression.PendingCall;
import dev.fixpoint.analyzer.result.FinishedAnalysis;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.write.CteSinking;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructType;
import dev.fixpoint.unresolved.UnresolvedOneRow;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Map;

/**
 * Turns an unresolved plan into an {@link Analysis}. It is immutable, and safe to share between
 * threads.
 */
public final class Analyzer {
  private final AnalyzerSettings settings;

  public Analyzer(AnalyzerSettings settings) {
    this.settings = settings;
  }

  /** The names of the analyzer's rules, as a trace shows them. */
  public static Array<String> ruleNames() {
    return AnalyzerRules.ALL.map(AnalyzerRule::name);
  }

  /** Faults are in the result. Only a cancellation is thrown. */
  public Analysis analyze(LogicalPlan query, QueryContext context) {
    for (TableAssumptions assumptions : settings.catalogs().assumptions()) {
      QueryContext unwatched = context.withListener(RuleListener.NONE);
      do {
        run(query, new AnalyzerWalk(settings, unwatched, query, false));
      } while (assumptions.grant());
    }
    return run(query, new AnalyzerWalk(settings, context, query, false));
  }

  /**
   * Like {@link #analyze}, but a parameter needs no value, and gets the type that its place
   * implies, unless one is declared for its name.
   */
  public Analysis describe(
      LogicalPlan query, QueryContext context, Map<String, DataType> declared) {
    // A first pass finds the types, so that each use of a parameter has its type in the plan.
    QueryContext unwatched = context.withListener(RuleListener.NONE);
    AnalyzerWalk first =
        new AnalyzerWalk(
            settings.withAccessControl(AccessControl.ALLOW_ALL).onlyResolving(),
            unwatched,
            query,
            true);
    declared.forEach((name, type) -> first.notes().parameterTypes().put(name, type.inQueries()));
    Analysis untyped = run(query, first);
    AnalyzerWalk walk = new AnalyzerWalk(settings, context, query, true);
    untyped
        .parameters()
        .forEach(
            parameter -> walk.notes().parameterTypes().put(parameter.name(), parameter.type()));
    return run(query, walk);
  }

  /** Analyzes one expression over a row of the given columns. It throws all its faults. */
  public AnalyzedExpression analyzeExpression(
      Expression expression, StructType row, QueryContext context) {
    AnalyzerWalk walk = new AnalyzerWalk(settings, context, new UnresolvedOneRow(Span.NONE), false);
    Array<Column> input =
        row.fields().map(field -> walk.ids().fresh(field.name(), field.type().inQueries()));
    QueryScope scope = QueryScope.ROOT.withRow(Namespace.of(input.map(Entry::unqualified)));
    Expression resolved =
        DeepStack.callFor(
            expression.height(),
            () -> new ExpressionResolver(walk, scope, Clause.STANDALONE).resolve(expression));
    if (walk.faults().count() > 0) {
      throw new SqlException(walk.faults().inSourceOrder());
    }
    return new RowExpression(input, resolved);
  }

  /**
   * Analyzes the body of a SQL function that is being defined. Its parameters are outer references.
   */
  public Analysis analyzeBody(
      LogicalPlan body, String function, StructType parameters, QueryContext context) {
    AnalyzerWalk walk = new AnalyzerWalk(settings, context, body, false);
    Array<Column> columns =
        parameters.fields().map(field -> walk.ids().fresh(field.name(), field.type()));
    return run(body, QueryScope.ROOT.withParameters(function, columns), walk);
  }

  /** The value of the argument of an IDENTIFIER clause. It throws all its faults. */
  public String computeName(Expression argument, QueryContext context) {
    AnalyzerWalk walk = new AnalyzerWalk(settings, context, new UnresolvedOneRow(Span.NONE), false);
    Option<String> name =
        DeepStack.callFor(
            argument.height(),
            () -> Option.of(ComputedNames.evaluate(argument, QueryScope.ROOT, walk)));
    return name.getOrElseThrow(() -> new SqlException(walk.faults().inSourceOrder()));
  }

  private static Analysis run(LogicalPlan query, AnalyzerWalk walk) {
    return run(query, QueryScope.ROOT, walk);
  }

  private static Analysis run(LogicalPlan query, QueryScope scope, AnalyzerWalk walk) {
    LogicalPlan plan;
    try {
      plan = walk.views().defineSharedFor(walk.resolveText(query, scope));
      plan = PendingCall.inlineAll(plan, walk);
      plan = CteSinking.apply(plan, walk);

    } catch (SqlException e) {
      if (!e.isRecoverable()) {
        throw e;
      }
      walk.access().noteUnreadText();
      walk.faults().report(e.diagnostic().orAt(Written.spanOf(query)), QueryScope.ROOT);
      plan = walk.failedPlan();
    }
    AccessCheck access = walk.access();
    Array<Diagnostic> denials = access.denials();
    // Any other fault or answer could name what is denied.
    if (!denials.isEmpty()) {
      return new RefusedAnalysis(access.redacted(denials));
    }
    if (scope == QueryScope.ROOT && walk.faults().count() == 0) {
      try {
        plan = walk.settings().hooks().afterAnalysis(plan, walk.context());
      } catch (SqlException e) {
        if (!e.isRecoverable()) {
          throw e;
        }
        e.diagnostics()
            .forEach(
                fault -> walk.faults().report(fault.orAt(Written.spanOf(query)), QueryScope.ROOT));
      }
    }
    return new FinishedAnalysis(plan, access.redacted(walk.faults().inSourceOrder()), walk);
  }
}
