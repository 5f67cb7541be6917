package dev.fixpoint.sql.parser;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.command.syntax.StatementForms;

/** Short ways for tests to parse. */
final class Parsing {
  static final SqlParser PARSER = new SqlParser(ParserSettings.DEFAULT, new StatementForms());

  private Parsing() {}

  static Expression expression(String sql) {
    return PARSER.expression(new Source("test", sql), Deadline.NONE);
  }

  static LogicalPlan query(String sql) {
    return PARSER.query(new Source("test", sql), Deadline.NONE);
  }

  static ParsedStatement statement(String sql) {
    return PARSER.statement(PARSER.script(new Source("test", sql)).next().get(), Deadline.NONE);
  }

  /** A plan on one line: {@code Filter c <UnresolvedRelation t>}. */
  static String outline(LogicalPlan plan) {
    return plan.label()
        + (plan.children().isEmpty()
            ? ""
            : plan.children().map(Parsing::outline).mkString(" <", "; ", ">"));
  }

  static Diagnostic fault(String sql) {
    return catchThrowableOfType(SqlException.class, () -> statement(sql)).diagnostic();
  }
}
