package dev.fixpoint.sql.parser;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.StatementContext;
import dev.fixpoint.sql.grammar.SqlGrammar.WriteStatementContext;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the statements that the grammar reads: queries, writes, and EXPLAIN of either. */
final class StatementBuilder {
  private static final Set<String> EXPLAIN_DETAILS = Set.of("CODEGEN", "LOGICAL", "ANALYZE");

  private StatementBuilder() {}

  static ParsedStatement query(GrammarRun run) {
    StatementContext context = run.statement();
    LogicalPlan plan = run.ast().queries().query(context.content);
    return Syntax.is(context.start, SqlGrammar.EXPLAIN)
        ? new ParsedStatement.Explain(plan, detailOf(context.detail, true))
        : new ParsedStatement.Select(plan);
  }

  static ParsedStatement write(GrammarRun run) {
    WriteStatementContext context = run.writeStatement();
    LogicalPlan plan = new WriteBuilder(run.ast()).statement(context);
    return Syntax.is(context.start, SqlGrammar.EXPLAIN)
        ? new ParsedStatement.Explain(plan, detailOf(context.detail, false))
        : new ParsedStatement.RowChange(plan);
  }

  /** EXPLAIN ANALYZE runs its statement, so it takes no write. */
  private static ParsedStatement.Explain.Detail detailOf(@Nullable Token detail, boolean isQuery) {
    if (detail == null || detail.getText().equalsIgnoreCase("FORMATTED")) {
      return ParsedStatement.Explain.Detail.NONE;
    }
    String word = detail.getText().toUpperCase(Locale.ROOT);
    if (word.equals("EXTENDED") || word.equals("COST") || (isQuery && word.equals("ANALYZE"))) {
      return ParsedStatement.Explain.Detail.valueOf(word);
    }
    throw EXPLAIN_DETAILS.contains(word) || Keywords.isKeyword(((Lexeme) detail).spelling())
        ? Syntax.unsupported("EXPLAIN " + word, Syntax.span(detail))
        : Syntax.error(
            "expected EXTENDED or a query, but found `" + detail.getText() + "`",
            Syntax.span(detail));
  }
}
