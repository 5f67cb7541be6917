package dev.fixpoint.sql.parser;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.InsertTargetContext;
import dev.fixpoint.sql.grammar.SqlGrammar.QualifiedNameContext;
import dev.fixpoint.sql.grammar.SqlGrammar.QueryPrimaryContext;
import dev.fixpoint.sql.grammar.SqlGrammar.StatementContext;
import dev.fixpoint.sql.grammar.SqlGrammar.WithContext;
import io.vavr.collection.Array;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the statements that are plans: queries and writes. */
final class StatementBuilder {
  private static final Set<String> EXPLAIN_DETAILS =
      Set.of("EXTENDED", "FORMATTED", "COST", "CODEGEN", "LOGICAL");

  private final AstBuilder ast;

  StatementBuilder(AstBuilder ast) {
    this.ast = ast;
  }

  ParsedStatement statement(StatementContext context) {
    if (context.body != null
        && !context.body.first.inserts.isEmpty()
        && context.body.steps.isEmpty()) {
      return multiInsert(context.body.first, context.ctes);
    }
    if (context.body != null) {
      return new ParsedStatement.Select(
          ast.queries().with(context.ctes, ast.queries().body(context.body), context.body.stop));
    }
    if (context.insertion != null) {
      LogicalPlan source =
          ast.queries()
              .with(
                  context.ctes,
                  ast.queries().query(context.insertion.source),
                  context.insertion.stop);
      return new ParsedStatement.Insert(Array.of(insertion(context.insertion.target, source)));
    }
    return new ParsedStatement.Explain(
        ast.queries().query(context.explained), isExtended(context.detail));
  }

  private static boolean isExtended(@Nullable Token detail) {
    if (detail == null || detail.getText().equalsIgnoreCase("EXTENDED")) {
      return detail != null;
    }
    String word = detail.getText().toUpperCase(Locale.ROOT);
    throw EXPLAIN_DETAILS.contains(word) || Keywords.isKeyword(((Lexeme) detail).spelling())
        ? Syntax.unsupported("EXPLAIN " + word, Syntax.span(detail))
        : Syntax.error(
            "expected EXTENDED or a query, but found `" + detail.getText() + "`",
            Syntax.span(detail));
  }

  private ParsedStatement multiInsert(QueryPrimaryContext context, @Nullable WithContext ctes) {
    LogicalPlan from = ast.relations().from(context.from);
    return new ParsedStatement.Insert(
        Syntax.map(
            context.inserts,
            branch -> {
              LogicalPlan block =
                  ast.selects().block(branch.select, from, branch.clauses, Syntax.span(branch));
              return insertion(branch.target, ast.queries().with(ctes, block, branch.stop));
            }));
  }

  private static ParsedStatement.Insertion insertion(
      InsertTargetContext context, LogicalPlan source) {
    return new ParsedStatement.Insertion(
        name(context.table),
        context.manner.getType() == SqlGrammar.OVERWRITE,
        Syntax.map(
            context.partitions,
            each ->
                new ParsedStatement.PartitionValue(
                    name(each.name), Syntax.optional(each.constant))),
        context.columns == null
            ? Array.empty()
            : Syntax.map(context.columns.content.parts, StatementBuilder::name),
        context.byName != null,
        source);
  }

  private static ParsedStatement.Name name(QualifiedNameContext context) {
    return new ParsedStatement.Name(Syntax.names(context), Syntax.span(context));
  }

  private static ParsedStatement.Name name(Token token) {
    return new ParsedStatement.Name(Array.of(token.getText()), Syntax.span(token));
  }
}
