package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import java.util.function.Function;

/** Parses statements, queries, expressions and types. It is immutable. */
public final class SqlParser {
  private final ParserSettings settings;

  private final CommandSyntax commands;

  public SqlParser(ParserSettings settings, CommandSyntax commands) {
    this.settings = settings;
    this.commands = commands;
  }

  /** Sets whether the names of CTEs and windows that differ in letter case are different. */
  public SqlParser under(Settings session) {
    return session == settings.session()
        ? this
        : new SqlParser(
            new ParserSettings(settings.limits(), session, settings.userTypes()), commands);
  }

  public Limits limits() {
    return settings.limits();
  }

  public Script script(Source source) {
    return new Script(source, settings.limits());
  }

  public ParsedStatement statement(StatementText written, Deadline deadline) {
    StatementText text = QuoteReadings.apply(written, settings.session());
    Array<IdentifierClauses.Range> clauses = IdentifierClauses.innermost(text.tokens(), limits());
    return clauses.isEmpty()
        ? withoutClauses(text, deadline)
        : withClauses(text, clauses, deadline);
  }

  /** Names that are spelled by literals are put in at once. The others wait for the analyzer. */
  private ParsedStatement withClauses(
      StatementText written, Array<IdentifierClauses.Range> clauses, Deadline deadline) {
    StatementText text = withLiteralNames(written, clauses);
    if (text != written) {
      return statement(text, deadline);
    }
    List<Lexeme> tokens = IdentifierClauses.withNumberedParameters(text.tokens());
    Array<Option<Expression>> arguments =
        clauses.map(clause -> argument(text.withTokens(clause.argumentIn(tokens)), deadline));
    Array<IdentifierClauses.Range> computed =
        Array.range(0, clauses.size()).filter(i -> arguments.get(i).isDefined()).map(clauses::get);
    if (computed.isEmpty()) {
      return withoutClauses(text, deadline);
    }
    ParsedStatement incomplete =
        new ParsedStatement.Incomplete(
            arguments.flatMap(argument -> argument),
            names ->
                statement(
                    text.withTokens(IdentifierClauses.replace(tokens, computed, names)),
                    Deadline.NONE),
            text.span());
    return kindOf(text).contains("query")
        ? new ParsedStatement.Select(queryOf(incomplete, text.span()))
        : incomplete;
  }

  private static StatementText withLiteralNames(
      StatementText text, Array<IdentifierClauses.Range> clauses) {
    Function<IdentifierClauses.Range, Option<String>> value =
        clause -> IdentifierClauses.literalValue(clause.argumentIn(text.tokens()));
    Array<IdentifierClauses.Range> literal =
        clauses.filter(clause -> value.apply(clause).isDefined());
    return literal.isEmpty()
        ? text
        : text.withTokens(
            IdentifierClauses.replace(text.tokens(), literal, literal.flatMap(value)));
  }

  /** None if it is no expression, as in {@code CREATE TABLE identifier (a INT)}. */
  private Option<Expression> argument(StatementText text, Deadline deadline) {
    try {
      return Option.some(parse(text, deadline, run -> run.standaloneExpression().content.built));
    } catch (SqlException e) {
      if (!e.errorClass().equals("PARSE_SYNTAX_ERROR")) {
        throw e;
      }
      return Option.none();
    }
  }

  private ParsedStatement withoutClauses(StatementText text, Deadline deadline) {
    if (!PlanKinds.isPlan(text.tokens())) {
      return parse(text, deadline, run -> command(new CommandCursor(run)));
    }
    if (PlanKinds.explainsCreation(text.tokens())) {
      return parse(text, deadline, run -> explainedCreation(new CommandCursor(run)));
    }
    return parse(
        text,
        deadline,
        PlanKinds.changesRows(text.tokens()) ? StatementBuilder::write : StatementBuilder::query);
  }

  private ParsedStatement explainedCreation(CommandCursor cursor) {
    cursor.expect("EXPLAIN");
    boolean isExtended = cursor.accept("EXTENDED");
    Span start = cursor.here();
    return new ParsedStatement.Explain(
        command(cursor)
            .asPlan()
            .getOrElseThrow(() -> Syntax.unsupported("EXPLAIN of a command", start)),
        isExtended ? ParsedStatement.Explain.Detail.EXTENDED : ParsedStatement.Explain.Detail.NONE);
  }

  private ParsedStatement command(CommandCursor cursor) {
    ParsedStatement command = commands.read(cursor);
    cursor.require(cursor.atEnd());
    return command;
  }

  /** The kind of statement that the first words announce, whatever follows them. */
  public Option<String> kindOf(StatementText text) {
    return PlanKinds.isPlan(text.tokens())
        ? PlanKinds.of(text.tokens())
        : GrammarRun.parse(
            text.firstWords(),
            settings,
            Deadline.NONE,
            run -> commands.kindOf(new CommandCursor(run)));
  }

  /** Parses a text that is one query, with or without a semicolon. */
  public LogicalPlan query(Source source, Deadline deadline) {
    StatementText text = onlyStatement(source, "a query");
    return queryOf(statement(text, deadline), text.span());
  }

  private static LogicalPlan queryOf(ParsedStatement statement, Span span) {
    if (statement instanceof ParsedStatement.Incomplete incomplete) {
      return incomplete.toPlan(complete -> queryOf(complete, span));
    }
    if (statement instanceof ParsedStatement.Select select) {
      return select.plan();
    }
    throw Syntax.error("expected a query", span);
  }

  /** Parses a text that is one query or write, with or without a semicolon. */
  public LogicalPlan plan(Source source, Deadline deadline) {
    StatementText text = onlyStatement(source, "a query");
    return planOf(statement(text, deadline), text.span());
  }

  private static LogicalPlan planOf(ParsedStatement statement, Span span) {
    if (statement instanceof ParsedStatement.Incomplete incomplete) {
      return incomplete.toPlan(complete -> planOf(complete, span));
    }
    return statement
        .asPlan()
        .getOrElseThrow(
            () ->
                Syntax.unsupported(
                    "outside a session, a statement other than a query or a write", span));
  }

  public Expression expression(Source source, Deadline deadline) {
    StatementText text =
        QuoteReadings.apply(onlyStatement(source, "an expression"), settings.session());
    return parse(
        withLiteralNames(text, IdentifierClauses.innermost(text.tokens(), limits())),
        deadline,
        run -> run.standaloneExpression().content.built);
  }

  public DataType type(Source source) {
    return parse(
        onlyStatement(source, "a type"),
        Deadline.NONE,
        run -> run.ast().types().declared(run.standaloneType().content));
  }

  /** Parses a type, or fields like {@code a INT, b DATE} as a struct. */
  public DataType schema(Source source) {
    StatementText text = onlyStatement(source, "a type");
    return text.startsWithField()
        ? parse(text, Deadline.NONE, run -> run.ast().types().struct(run.standaloneFields().fields))
        : type(source);
  }

  private <T> T parse(StatementText text, Deadline deadline, Function<GrammarRun, T> entry) {
    return GrammarRun.parse(text.prepare(), settings, deadline, entry);
  }

  private StatementText onlyStatement(Source source, String wanted) {
    Script script = script(source);
    Option<StatementText> first = script.next();
    if (first.isEmpty()) {
      throw new SqlException(
          "PARSE_EMPTY_STATEMENT",
          "expected " + wanted + ", but the text is empty",
          new Span(source, 0, 0));
    }
    Option<StatementText> second = script.next();
    if (second.isDefined()) {
      throw Syntax.error(
          "expected only " + wanted + ", but another statement follows", second.get().span());
    }
    return first.get();
  }
}
