package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.unresolved.UnresolvedParameter;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** The builders of one statement's unresolved nodes, each with one job, and what they share. */
final class AstBuilder {
  private final ParserSettings settings;
  private final LexemeStream tokens;
  private final TypeBuilder types;
  private final OperatorBuilder operators = new OperatorBuilder(this);
  private final ExpressionBuilder expressions = new ExpressionBuilder(this);
  private final CallBuilder calls = new CallBuilder(this);
  private final RelationBuilder relations = new RelationBuilder(this);
  private final SelectBuilder selects = new SelectBuilder(this);
  private final QueryBuilder queries = new QueryBuilder(this);

  /** The position of each {@code ?} among the others, by its offset in the text. */
  private final Map<Integer, Integer> parameterPositions = new HashMap<>();

  private boolean hasNamedParameter;

  AstBuilder(ParserSettings settings, LexemeStream tokens) {
    this.settings = settings;
    this.tokens = tokens;
    this.types = new TypeBuilder(settings);
  }

  TypeBuilder types() {
    return types;
  }

  OperatorBuilder operators() {
    return operators;
  }

  ExpressionBuilder expressions() {
    return expressions;
  }

  CallBuilder calls() {
    return calls;
  }

  RelationBuilder relations() {
    return relations;
  }

  SelectBuilder selects() {
    return selects;
  }

  QueryBuilder queries() {
    return queries;
  }

  boolean has(Switch wanted) {
    return settings.session().has(wanted);
  }

  String keyOf(String name) {
    return settings.keyOf(name);
  }

  /** The marker {@code :name}, or {@code ?} if there is no name. */
  Expression parameter(@Nullable Token name, Span span) {
    Expression parameter =
        name == null
            ? UnresolvedParameter.positional(positionOf(span), span)
            : UnresolvedParameter.named(name.getText(), span);
    hasNamedParameter |= name != null;
    if (hasNamedParameter && !parameterPositions.isEmpty()) {
      throw new SqlException(
          "INVALID_QUERY_MIXED_QUERY_PARAMETERS",
          "a query cannot have both ? and :name parameters",
          span);
    }
    return parameter;
  }

  private int positionOf(Span marker) {
    if (parameterPositions.isEmpty()) {
      for (int i = 0; i < tokens.size(); i++) {
        if (tokens.get(i).spelling() == SqlGrammar.QUESTION) {
          int known = tokens.get(i).parameterNumber();
          parameterPositions.put(
              tokens.get(i).start(), known > 0 ? known : parameterPositions.size() + 1);
        }
      }
    }
    return Objects.requireNonNull(parameterPositions.get(marker.start()));
  }

  void checkNesting(int levels, Token where) {
    if (levels > settings.limits().nesting()) {
      throw StatementSize.tooDeep(settings.limits(), (Lexeme) where);
    }
  }

  void checkColumns(int count, Token where) {
    if (count > settings.limits().columns()) {
      throw StatementSize.tooWide(settings.limits(), (Lexeme) where);
    }
  }
}
