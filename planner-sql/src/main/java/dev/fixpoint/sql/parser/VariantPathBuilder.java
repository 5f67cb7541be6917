package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.sql.grammar.SqlGrammar.PostfixContext;
import dev.fixpoint.sql.grammar.SqlGrammar.SubscriptContext;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * Builds {@code v:a.b[0]}: the part of a variant at the path {@code $.a.b[0]}, named by its last
 * key.
 */
final class VariantPathBuilder {
  private final AstBuilder ast;
  private final StringBuilder path = new StringBuilder();
  private @Nullable String lastKey;

  VariantPathBuilder(AstBuilder ast, PostfixContext first) {
    this.ast = ast;
    if (first.member != null) {
      addKey(first.member.getText());
    } else if (!tryAddSubscript(first.element)) {
      throw Syntax.error(
          "a path takes only an index or a key in quotes here", Syntax.span(first.element));
    }
  }

  /** Takes a suffix if it continues the path. */
  boolean tryAdd(PostfixContext suffix) {
    if (suffix.field != null && suffix.invocation == null) {
      addKey(suffix.field.getText());
      return true;
    }
    return suffix.index != null && tryAddSubscript(suffix.index);
  }

  private boolean tryAddSubscript(SubscriptContext subscript) {
    if (subscript.content.start != subscript.content.stop) {
      return false;
    }
    Object key =
        ast.operators().value(subscript.content) instanceof UnresolvedLiteral constant
            ? constant.literal().value()
            : null;
    if (key instanceof String name) {
      String quote = name.contains("'") ? "\"" : "'";
      path.append('[').append(quote).append(name).append(quote).append(']');
      lastKey = name;
    } else if (key instanceof Integer index) {
      path.append('[').append(index).append(']');
    }
    return key instanceof String || key instanceof Integer;
  }

  /** As in Spark, a dot parts two keys even inside backquotes. */
  private void addKey(String key) {
    path.append('.').append(key);
    lastKey = key.substring(key.lastIndexOf('.') + 1);
  }

  Expression applyTo(Expression variant, Span span) {
    Expression steps = new UnresolvedLiteral(Literal.of("$" + path), span);
    return new UnresolvedAlias(
        new UnresolvedFunction(":", Array.of(variant, steps), span),
        Array.of(lastKey == null ? path.toString() : lastKey),
        span);
  }
}
