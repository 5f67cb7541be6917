package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.AssignmentContext;
import dev.fixpoint.sql.grammar.SqlGrammar.PipeOperatorContext;
import dev.fixpoint.sql.grammar.SqlGrammar.SetOperationContext;
import dev.fixpoint.sql.grammar.SqlGrammar.WindowClauseContext;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedDropColumns;
import dev.fixpoint.unresolved.UnresolvedFilter;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedSetColumn;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import java.util.List;

/** Builds the operators that follow {@code |>}, other than those that order and cut the result. */
final class PipeBuilder {
  private final AstBuilder ast;

  PipeBuilder(AstBuilder ast) {
    this.ast = ast;
  }

  LogicalPlan apply(LogicalPlan input, PipeOperatorContext context) {
    Span span = Syntax.span(context);
    if (context.pivoted != null && context.unpivoted != null) {
      throw new SqlException(
          "NOT_ALLOWED_IN_FROM", "PIVOT and UNPIVOT each need a |> of their own", span);
    }
    return switch (context.start.getType()) {
      case SqlGrammar.SELECT -> select(input, context, span);
      case SqlGrammar.EXTEND ->
          block(UnresolvedSelect.Form.PIPE_EXTEND, context, windowsOf(context), input);
      case SqlGrammar.AGGREGATE -> aggregate(input, context);
      case SqlGrammar.SET -> set(input, context.assignments);
      case SqlGrammar.DROP ->
          new UnresolvedDropColumns(Syntax.map(context.dropped, Syntax::attribute), input, span);
      case SqlGrammar.AS -> RelationBuilder.aliased(input, context.alias, Array.empty(), span);
      case SqlGrammar.WHERE -> where(input, context, span);
      case SqlGrammar.PIVOT -> ast.relations().pivot(input, context.pivoted);
      case SqlGrammar.UNPIVOT -> RelationBuilder.unpivot(input, context.unpivoted);
      case SqlGrammar.TABLESAMPLE -> RelationBuilder.sample(input, context.sampled);
      case SqlGrammar.UNION, SqlGrammar.INTERSECT, SqlGrammar.EXCEPT ->
          setOperation(input, context.operation);
      default -> ast.relations().join(input, context.joined);
    };
  }

  private LogicalPlan select(LogicalPlan input, PipeOperatorContext context, Span span) {
    Array<Expression> keys =
        context.grouping == null ? Array.empty() : SelectBuilder.groupBy(context.grouping);
    UnresolvedSelect.Clauses clauses =
        UnresolvedSelect.Clauses.groupedBy(keys).withWindows(windowsOf(context).windows());
    return ast.selects()
        .select(UnresolvedSelect.Form.PIPE_SELECT, context.select, clauses, input, span);
  }

  /** A second WINDOW clause belongs to the whole query, and no pipe operator sees that. */
  private UnresolvedSelect.Clauses windowsOf(PipeOperatorContext context) {
    WindowClauseContext windows = context.windows.isEmpty() ? null : context.windows.get(0);
    return UnresolvedSelect.Clauses.NONE.withWindows(ast.selects().windows(Array.empty(), windows));
  }

  private LogicalPlan aggregate(LogicalPlan input, PipeOperatorContext context) {
    if (context.items == null && context.keys == null) {
      throw Syntax.invalid("AGGREGATE needs an aggregate or GROUP BY", Syntax.span(context));
    }
    Array<Expression> keys =
        ast.expressions().selectItems(context.keys).map(ExpressionBuilder::ordinalIfInteger);
    for (Expression key : keys) {
      if (isGroupingSetsOrAll(key)) {
        throw Syntax.unsupported("ROLLUP, CUBE or ALL in |> AGGREGATE", Written.spanOf(key));
      }
    }
    return block(
        UnresolvedSelect.Form.PIPE_AGGREGATE,
        context,
        UnresolvedSelect.Clauses.groupedBy(keys),
        input);
  }

  private static boolean isGroupingSetsOrAll(Expression key) {
    return key instanceof UnresolvedFunction call
        ? call.name().equalsIgnoreCase("rollup") || call.name().equalsIgnoreCase("cube")
        : key instanceof UnresolvedAttribute name && name.span().text().equalsIgnoreCase("all");
  }

  private LogicalPlan block(
      UnresolvedSelect.Form form,
      PipeOperatorContext context,
      UnresolvedSelect.Clauses clauses,
      LogicalPlan input) {
    return new UnresolvedSelect(
        form,
        false,
        ast.expressions().selectItems(context.items),
        clauses,
        input,
        Syntax.span(context));
  }

  private static LogicalPlan set(LogicalPlan input, List<AssignmentContext> assignments) {
    LogicalPlan plan = input;
    for (AssignmentContext assignment : assignments) {
      if (assignment.target.parts.size() > 1) {
        throw Syntax.invalid(
            "SET takes a column's name without a qualifier or a field",
            Syntax.span(assignment.target));
      }
      plan =
          new UnresolvedSetColumn(
              Syntax.attribute(assignment.target),
              assignment.content.built,
              plan,
              Syntax.span(assignment));
    }
    return plan;
  }

  private static LogicalPlan where(LogicalPlan input, PipeOperatorContext context, Span span) {
    if (!context.windows.isEmpty()) {
      throw new SqlException(
          "NOT_ALLOWED_IN_PIPE_OPERATOR_WHERE",
          "|> WHERE takes no WINDOW clause",
          Syntax.span(context.windows.get(0)));
    }
    return new UnresolvedFilter(context.where.built, input, span);
  }

  private LogicalPlan setOperation(LogicalPlan input, SetOperationContext context) {
    SetOperationChain chain = new SetOperationChain(input);
    chain.add(context, ast.queries().primary(context.operand));
    return chain.finish();
  }
}
