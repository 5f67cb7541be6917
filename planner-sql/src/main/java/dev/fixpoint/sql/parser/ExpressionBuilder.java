package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.ArgumentSequenceContext;
import dev.fixpoint.sql.grammar.SqlGrammar.CaseExpressionContext;
import dev.fixpoint.sql.grammar.SqlGrammar.PostfixContext;
import dev.fixpoint.sql.grammar.SqlGrammar.PrimaryContext;
import dev.fixpoint.sql.grammar.SqlGrammar.SelectItemContext;
import dev.fixpoint.sql.grammar.SqlGrammar.SelectItemsContext;
import dev.fixpoint.sql.grammar.SqlGrammar.SortItemsContext;
import dev.fixpoint.sql.grammar.SqlGrammar.StarContext;
import dev.fixpoint.sql.grammar.SqlGrammar.SubqueryContext;
import dev.fixpoint.sql.grammar.SqlGrammar.TermContext;
import dev.fixpoint.tree.support.Trees;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedCase;
import dev.fixpoint.unresolved.UnresolvedCast;
import dev.fixpoint.unresolved.UnresolvedExtractValue;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedOrdinal;
import dev.fixpoint.unresolved.UnresolvedStar;
import dev.fixpoint.unresolved.UnresolvedSubquery;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the operands of operators, and the lists of named or sorted expressions. */
final class ExpressionBuilder {
  private final AstBuilder ast;

  ExpressionBuilder(AstBuilder ast) {
    this.ast = ast;
  }

  Expression term(TermContext context) {
    int signs = context.signs.size();
    if (signs == 0) {
      return withSuffixes(context, null);
    }
    ast.checkNesting(signs, context.start);
    Token last = context.signs.get(signs - 1);
    // The sign belongs to a number, or the least value of a type could not be written.
    boolean negatesNumber =
        last.getType() == SqlGrammar.MINUS && Syntax.is(context.base.constant, SqlGrammar.NUMBER);
    Expression result = withSuffixes(context, negatesNumber ? last : null);
    for (int i = signs - (negatesNumber ? 2 : 1); i >= 0; i--) {
      Token sign = context.signs.get(i);
      String name =
          sign.getType() == SqlGrammar.MINUS
              ? "negative"
              : sign.getType() == SqlGrammar.PLUS ? "positive" : "~";
      result = new UnresolvedFunction(name, Array.of(result), Syntax.span(sign, context.stop));
    }
    return result;
  }

  private Expression withSuffixes(TermContext context, @Nullable Token minus) {
    PrimaryContext base = context.base;
    List<PostfixContext> suffixes = context.suffixes;
    Token start = minus == null ? base.start : minus;
    int used = 0;
    Expression result;
    if (base.name == base.start && base.name == base.stop) {
      used = countNameParts(suffixes);
      boolean isClause =
          used > 0
              && suffixes.get(used - 1).invocation == null
              && suffixes.get(used - 1).all == null
              && IdentifierClauses.isFromClause((Lexeme) base.name);
      if (isClause) {
        return fieldsOfClause(base.name, suffixes);
      }
      result = dottedName(base.name, suffixes, used);
    } else {
      result =
          minus == null
              ? primary(base)
              : number(base.constant, true, Syntax.span(minus, base.stop));
    }
    return withPostfixes(result, start, suffixes.subList(used, suffixes.size()));
  }

  private Expression withPostfixes(Expression base, Token start, List<PostfixContext> suffixes) {
    Expression result = base;
    int next = 0;
    while (next < suffixes.size()) {
      PostfixContext suffix = suffixes.get(next++);
      if (suffix.variantPath == null) {
        result = postfix(result, suffix, Syntax.span(start, suffix.stop));
      } else {
        VariantPathBuilder path = new VariantPathBuilder(ast, suffix);
        while (next < suffixes.size() && path.tryAdd(suffixes.get(next))) {
          next++;
        }
        result = path.applyTo(result, Syntax.span(start, suffixes.get(next - 1).stop));
      }
    }
    return result;
  }

  /** {@code IDENTIFIER('a.b')} is a whole column's name, so a name after it is that of a field. */
  private Expression fieldsOfClause(Token first, List<PostfixContext> suffixes) {
    int parts = 0;
    while (parts < suffixes.size()
        && suffixes.get(parts).start.getStartIndex() == first.getStartIndex()) {
      parts++;
    }
    Expression result = dottedName(first, suffixes, parts);
    if (parts < suffixes.size() && suffixes.get(parts).field != null) {
      PostfixContext suffix = suffixes.get(parts++);
      result = field(result, suffix.field, Syntax.span(first, suffix.stop));
    }
    return withPostfixes(result, first, suffixes.subList(parts, suffixes.size()));
  }

  private static Expression field(Expression base, Token name, Span span) {
    return new UnresolvedExtractValue(
        base, new UnresolvedLiteral(Literal.of(name.getText()), Syntax.span(name)), span);
  }

  /** How many suffixes belong to a dotted name, which may end in a call or a star. */
  private static int countNameParts(List<PostfixContext> suffixes) {
    for (int i = 0; i < suffixes.size(); i++) {
      PostfixContext suffix = suffixes.get(i);
      if (suffix.invocation != null || suffix.all != null) {
        return i + 1;
      }
      if (suffix.field == null) {
        return i;
      }
    }
    return suffixes.size();
  }

  private Expression dottedName(Token first, List<PostfixContext> suffixes, int count) {
    if (count == 0) {
      return Syntax.attribute(first);
    }
    PostfixContext last = suffixes.get(count - 1);
    String[] parts = new String[last.all != null ? count : count + 1];
    parts[0] = first.getText();
    for (int i = 1; i < parts.length; i++) {
      parts[i] = suffixes.get(i - 1).field.getText();
    }
    Span span = Syntax.span(first, last.stop);
    if (last.all != null) {
      return star(Array.of(parts), last.all, span);
    }
    return last.invocation != null
        ? ast.calls().call(Array.of(parts), last.invocation, span)
        : new UnresolvedAttribute(Array.of(parts), span);
  }

  private Expression postfix(Expression base, PostfixContext context, Span span) {
    if (context.invocation != null || context.all != null) {
      throw Syntax.error("only a name can be followed by .* or by a call", span);
    }
    if (context.field != null && base instanceof UnresolvedAttribute name) {
      return new UnresolvedAttribute(name.nameParts().append(context.field.getText()), span);
    }
    if (context.field != null) {
      return field(base, context.field, span);
    }
    if (context.index != null) {
      return new UnresolvedExtractValue(base, ast.operators().value(context.index.content), span);
    }
    if (context.type != null) {
      return new UnresolvedCast(base, ast.types().target(context.type), false, span);
    }
    throw Syntax.unsupported("COLLATE in an expression", span);
  }

  private Expression primary(PrimaryContext context) {
    Span span = Syntax.span(context);
    return switch (context.start.getType()) {
      case SqlGrammar.IDENTIFIER ->
          context.invocation != null
              ? ast.calls().call(Array.of(context.name.getText()), context.invocation, span)
              : new UnresolvedLiteral(
                  Literals.typed(
                      context.name, context.literal, ast.has(Switch.TIMESTAMPS_WITHOUT_ZONE)),
                  span);
      case SqlGrammar.NUMBER -> number(context.constant, false, span);
      case SqlGrammar.STRING ->
          new UnresolvedLiteral(Literal.of(Literals.string(context.string.parts)), span);
      case SqlGrammar.NULL -> new UnresolvedLiteral(Literal.NULL, span);
      case SqlGrammar.TRUE -> new UnresolvedLiteral(Literal.TRUE, span);
      case SqlGrammar.FALSE -> new UnresolvedLiteral(Literal.FALSE, span);
      case SqlGrammar.INTERVAL -> new UnresolvedLiteral(Literals.interval(context.period), span);
      case SqlGrammar.LPAREN -> parenthesized(context.group.content, span);
      case SqlGrammar.QUERY_OPEN -> scalarSubquery(context.nested);
      case SqlGrammar.TABLE_OF ->
          new UnresolvedFunction("table", Array.of(scalarSubquery(context.nested)), span);
      case SqlGrammar.EXISTS -> subquery(Subquery.Kind.EXISTS, context.nested, span);
      case SqlGrammar.STAR -> star(Array.empty(), context.all, span);
      case SqlGrammar.CASE -> choice(context.choice, span);
      case SqlGrammar.QUESTION, SqlGrammar.COLON -> ast.parameter(context.name, span);
      default -> ast.calls().special(context.special, span);
    };
  }

  private static Expression number(Token digits, boolean negative, Span span) {
    return new UnresolvedLiteral(Literals.number(digits.getText(), negative, span), span);
  }

  private Expression parenthesized(ArgumentSequenceContext context, Span span) {
    boolean isRow = context.items.size() > 1;
    Array<Expression> items = ast.calls().arguments(context, isRow);
    return isRow ? new UnresolvedFunction("struct", items, span) : items.get(0);
  }

  Expression scalarSubquery(SubqueryContext context) {
    return subquery(Subquery.Kind.SCALAR, context, Syntax.span(context));
  }

  private Expression subquery(Subquery.Kind kind, SubqueryContext context, Span span) {
    return new UnresolvedSubquery(kind, Array.empty(), ast.queries().query(context.content), span);
  }

  private static Expression star(Array<String> qualifier, StarContext context, Span span) {
    return new UnresolvedStar(qualifier, Syntax.map(context.excluded, Syntax::attribute), span);
  }

  private static Expression choice(CaseExpressionContext context, Span span) {
    List<Expression> branches = new ArrayList<>(2 * context.conditions.size());
    for (int i = 0; i < context.conditions.size(); i++) {
      branches.add(context.conditions.get(i).built);
      branches.add(context.results.get(i).built);
    }
    return new UnresolvedCase(
        Syntax.optional(context.operand),
        Array.ofAll(branches),
        Syntax.optional(context.otherwise),
        span);
  }

  Array<Expression> selectItems(@Nullable SelectItemsContext context) {
    if (context == null) {
      return Array.empty();
    }
    ast.checkColumns(context.items.size(), context.start);
    return Syntax.map(context.items, ExpressionBuilder::selectItem);
  }

  private static Expression selectItem(SelectItemContext context) {
    if (context.stop == context.content.stop) {
      return context.content.built;
    }
    Array<String> names =
        context.alias != null
            ? Array.of(context.alias.getText())
            : Syntax.names(context.aliases != null ? context.aliases.content : context.bareAliases);
    return new UnresolvedAlias(context.content.built, names, Syntax.span(context));
  }

  static Array<SortOrder> sortItems(
      @Nullable SortItemsContext context, UnaryOperator<Expression> readKey) {
    if (context == null) {
      return Array.empty();
    }
    return Syntax.map(
        context.items,
        item -> {
          boolean ascending = !Syntax.is(item.direction, SqlGrammar.DESC);
          boolean nullsFirst =
              item.nulls == null ? ascending : item.nulls.getType() == SqlGrammar.FIRST;
          return new SortOrder(readKey.apply(item.key.built), ascending, nullsFirst);
        });
  }

  static Expression ordinalIfInteger(Expression key) {
    return key instanceof UnresolvedLiteral constant
            && constant.literal().value() instanceof Integer position
            && constant.literal().type().is(TypeKind.INT)
        ? new UnresolvedOrdinal(position, constant.span())
        : key;
  }

  /** Whether an expression is {@code (a, b)} or {@code struct(a, b)}. */
  static boolean isStruct(Expression expression) {
    return expression instanceof UnresolvedFunction call
        && call.nameParts().size() == 1
        && call.name().equalsIgnoreCase("struct")
        && call.clauses() == UnresolvedFunction.Clauses.NONE;
  }

  /** Whether an expression is {@code (a, b)}. */
  static boolean isRow(Expression expression) {
    return isStruct(expression)
        && expression instanceof UnresolvedFunction call
        && call.span().source().text().charAt(call.span().start()) == '(';
  }

  /** The values of a struct's fields, without their names. */
  static Array<Expression> fieldsOf(Expression struct) {
    return Trees.map(
        struct.children(), field -> field instanceof UnresolvedAlias alias ? alias.child() : field);
  }
}
