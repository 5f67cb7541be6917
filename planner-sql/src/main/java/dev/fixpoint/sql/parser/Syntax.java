package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.sql.grammar.SqlGrammar.ExpressionContext;
import dev.fixpoint.sql.grammar.SqlGrammar.NameListContext;
import dev.fixpoint.sql.grammar.SqlGrammar.NamesContext;
import dev.fixpoint.sql.grammar.SqlGrammar.QualifiedNameContext;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** What all builders read from the parser's contexts: spans, names and lists. */
final class Syntax {
  private Syntax() {}

  static Span span(Token token) {
    return ((Lexeme) token).span();
  }

  static Span span(Token first, Token last) {
    return ((Lexeme) first).through((Lexeme) last);
  }

  static Span span(ParserRuleContext context) {
    return span(context.start, context.stop);
  }

  static Array<String> names(QualifiedNameContext context) {
    return map(context.parts, Token::getText);
  }

  static Array<String> names(@Nullable NamesContext context) {
    return context == null ? Array.empty() : map(context.parts, Token::getText);
  }

  static Array<String> names(@Nullable NameListContext context) {
    return context == null ? Array.empty() : names(context.content);
  }

  static UnresolvedAttribute attribute(Token name) {
    return new UnresolvedAttribute(Array.of(name.getText()), span(name));
  }

  static UnresolvedAttribute attribute(QualifiedNameContext context) {
    return new UnresolvedAttribute(names(context), span(context));
  }

  static Array<UnresolvedAttribute> attributes(NameListContext context) {
    return map(context.content.parts, Syntax::attribute);
  }

  static Option<String> text(@Nullable Token token) {
    return token == null ? Option.none() : Option.some(token.getText());
  }

  static Option<Expression> optional(@Nullable ExpressionContext context) {
    return context == null ? Option.none() : Option.some(context.built);
  }

  static Array<Expression> built(List<ExpressionContext> contexts) {
    return map(contexts, context -> context.built);
  }

  static <C, T> Array<T> map(List<C> contexts, Function<? super C, ? extends T> build) {
    if (contexts.size() == 1) {
      return Array.of(build.apply(contexts.get(0)));
    }
    List<T> results = new ArrayList<>(contexts.size());
    for (C context : contexts) {
      results.add(build.apply(context));
    }
    return Array.ofAll(results);
  }

  static boolean is(@Nullable Token token, int type) {
    return token != null && token.getType() == type;
  }

  static SqlException error(String message, Span span) {
    return new SqlException("PARSE_SYNTAX_ERROR", message, span);
  }

  /** What the grammar allows and the language does not. */
  static SqlException invalid(String message, Span span) {
    return new SqlException("INVALID_SQL_SYNTAX", message, span);
  }

  static SqlException unsupported(String feature, Span span) {
    return SqlException.unsupported(feature).orAt(span);
  }
}
