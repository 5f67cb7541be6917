package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.grammar.SqlGrammar.NamedQueryContext;
import dev.fixpoint.sql.grammar.SqlGrammar.QueryBodyContext;
import dev.fixpoint.sql.grammar.SqlGrammar.QueryContext;
import dev.fixpoint.sql.grammar.SqlGrammar.QueryPrimaryContext;
import dev.fixpoint.sql.grammar.SqlGrammar.QueryStepContext;
import dev.fixpoint.sql.grammar.SqlGrammar.WithContext;
import dev.fixpoint.unresolved.UnresolvedOneRow;
import dev.fixpoint.unresolved.UnresolvedWith;
import io.vavr.control.Option;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds queries: WITH, set operations, and the clauses and pipe operators that follow them. */
final class QueryBuilder {
  private final AstBuilder ast;

  QueryBuilder(AstBuilder ast) {
    this.ast = ast;
  }

  LogicalPlan query(QueryContext context) {
    return with(context.ctes, body(context.body), context.stop);
  }

  LogicalPlan with(@Nullable WithContext context, LogicalPlan body, Token last) {
    if (context == null) {
      return body;
    }
    Set<String> names = new HashSet<>();
    for (NamedQueryContext definition : context.definitions) {
      if (!names.add(ast.keyOf(definition.name.getText()))) {
        throw new SqlException(
            "DUPLICATED_CTE_NAMES",
            "`" + definition.name.getText() + "` is defined twice in this WITH",
            Syntax.span(definition.name));
      }
      if (definition.maxLevel != null && context.recursive == null) {
        throw Syntax.invalid(
            "MAX RECURSION LEVEL needs WITH RECURSIVE", Syntax.span(definition.maxLevel));
      }
    }
    return new UnresolvedWith(
        context.recursive != null,
        Syntax.map(context.definitions, this::definition),
        body,
        Syntax.span(context.start, last));
  }

  private UnresolvedWith.Definition definition(NamedQueryContext context) {
    return new UnresolvedWith.Definition(
        context.name.getText(),
        Syntax.names(context.columns),
        context.maxLevel == null ? Option.none() : Option.some(Literals.integer(context.maxLevel)),
        query(context.definition.content),
        Syntax.span(context.name));
  }

  /**
   * The steps of a body come in runs: of set operations, or of clauses such as ORDER BY and LIMIT.
   */
  LogicalPlan body(QueryBodyContext context) {
    List<QueryStepContext> steps = context.steps;
    LogicalPlan plan = primary(context.first);
    int next = 0;
    while (next < steps.size()) {
      QueryStepContext step = steps.get(next);
      if (step.operation != null) {
        SetOperationChain chain = new SetOperationChain(plan);
        for (; next < steps.size() && steps.get(next).operation != null; next++) {
          chain.add(steps.get(next).operation, primary(steps.get(next).operation.operand));
        }
        plan = chain.finish();
      } else if (step.clause == null && step.pipe.clause == null) {
        plan = new PipeBuilder(ast).apply(plan, steps.get(next++).pipe);
      } else {
        ResultClauses clauses =
            new ResultClauses(
                step.clause != null ? step.clause : step.pipe.clause, step.pipe != null);
        next++;
        while (next < steps.size() && clauses.tryAdd(steps.get(next).clause)) {
          next++;
        }
        if (next < steps.size() && step.pipe == null) {
          throw misplaced(steps.get(next));
        }
        plan = clauses.applyTo(plan, ast.selects());
      }
    }
    return plan;
  }

  private static SqlException misplaced(QueryStepContext step) {
    String advice =
        step.clause != null
            ? "the order is ORDER BY, LIMIT, OFFSET, each at most once"
            : "a query with ORDER BY, LIMIT or OFFSET needs parentheses before it";
    return Syntax.error(
        "`" + step.start.getText() + "` is out of place: " + advice, Syntax.span(step.start));
  }

  LogicalPlan primary(QueryPrimaryContext context) {
    if (context.select != null) {
      LogicalPlan from =
          context.from == null
              ? new UnresolvedOneRow(Syntax.span(context.select.start))
              : ast.relations().from(context.from);
      return ast.selects().block(context.select, from, context.clauses, Syntax.span(context));
    }

    if (context.nested != null) {
      return query(context.nested.content);
    }
    if (context.rows != null) {
      return ast.relations().inlineTable(context.rows);
    }
    return context.table != null
        ? RelationBuilder.table(context.table)
        : ast.relations().from(context.from);
  }
}
