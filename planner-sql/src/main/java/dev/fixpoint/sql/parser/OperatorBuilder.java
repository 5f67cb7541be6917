package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.ExpressionContext;
import dev.fixpoint.sql.grammar.SqlGrammar.ExpressionListContext;
import dev.fixpoint.sql.grammar.SqlGrammar.PredicateContext;
import dev.fixpoint.sql.grammar.SqlGrammar.QueryContext;
import dev.fixpoint.sql.grammar.SqlGrammar.TermContext;
import dev.fixpoint.sql.grammar.SqlGrammar.TestContext;
import dev.fixpoint.sql.grammar.SqlGrammar.ValueContext;
import dev.fixpoint.tree.support.Trees;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedSubquery;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Folds flat chains of operators by precedence, and writes predicates as plain calls. */
final class OperatorBuilder {
  /** LIKE ANY repeats its operand for each pattern, so nesting it would multiply the nodes. */
  private static final long MAX_REPEATED_NODES = 2_000_000;

  private final AstBuilder ast;

  OperatorBuilder(AstBuilder ast) {
    this.ast = ast;
  }

  Expression expression(ExpressionContext context) {
    if (context.operators.isEmpty()) {
      return predicate(context.first);
    }
    List<Expression> disjuncts = new ArrayList<>();
    List<Expression> conjuncts = new ArrayList<>();
    Token conjunctionStart = context.start;
    PredicateContext operand = context.first;
    for (int i = 0; i < context.operators.size(); i++) {
      conjuncts.add(predicate(operand));
      if (context.operators.get(i).getType() == SqlGrammar.OR) {
        disjuncts.add(
            connect("and", Array.ofAll(conjuncts), Syntax.span(conjunctionStart, operand.stop)));
        conjuncts.clear();
        conjunctionStart = context.operands.get(i).start;
      }
      operand = context.operands.get(i);
    }
    conjuncts.add(predicate(operand));
    disjuncts.add(
        connect("and", Array.ofAll(conjuncts), Syntax.span(conjunctionStart, operand.stop)));
    return connect("or", Array.ofAll(disjuncts), Syntax.span(context));
  }

  private static Expression connect(String name, Array<Expression> operands, Span span) {
    return operands.size() == 1 ? operands.get(0) : new UnresolvedFunction(name, operands, span);
  }

  private Expression predicate(PredicateContext context) {
    Expression result = value(context.operand);
    if (context.suffix != null) {
      result = test(result, context.suffix, Syntax.span(context.operand.start, context.stop));
    }
    ast.checkNesting(context.negations.size(), context.start);
    for (int i = context.negations.size() - 1; i >= 0; i--) {
      result = not(result, Syntax.span(context.negations.get(i), context.stop));
    }
    return result;
  }

  private Expression test(Expression operand, TestContext context, Span span) {
    boolean negated = context.negated != null;
    if (context.quantifier != null) {
      return quantifiedLike(operand, context, span);
    }
    return switch (context.kind.getType()) {
      case SqlGrammar.NULL -> nullTest(negated, operand, span);
      // NOT keeps a NULL, and requires a boolean as IS UNKNOWN does.
      case SqlGrammar.UNKNOWN -> nullTest(negated, not(operand, span), span);
      case SqlGrammar.DISTINCT ->
          notIf(!negated, call("<=>", operand, value(context.other), span), span);
      default -> notIf(negated, positiveTest(operand, context, span), span);
    };
  }

  private Expression positiveTest(Expression operand, TestContext context, Span span) {
    return switch (context.kind.getType()) {
      case SqlGrammar.BETWEEN ->
          new UnresolvedFunction(
              "between", Array.of(operand, value(context.lower), value(context.upper)), span);
      case SqlGrammar.IN -> in(operand, context, span);
      case SqlGrammar.RLIKE -> call("rlike", operand, value(context.other), span);
      case SqlGrammar.LIKE, SqlGrammar.ILIKE -> like(operand, context, span);
      default -> {
        Literal truth = Literal.of(context.kind.getType() == SqlGrammar.TRUE);
        yield call("<=>", operand, new UnresolvedLiteral(truth, Syntax.span(context.kind)), span);
      }
    };
  }

  private Expression in(Expression operand, TestContext context, Span span) {
    if (context.nested == null) {
      return new UnresolvedFunction("in", items(context.list, "IN").prepend(operand), span);
    }
    if (holdsOnlySubquery(context.nested.content)) {
      return call("in", operand, ast.expressions().scalarSubquery(context.nested), span);
    }
    Array<Expression> operands =
        ExpressionBuilder.isStruct(operand)
            ? ExpressionBuilder.fieldsOf(operand)
            : Array.of(operand);
    return new UnresolvedSubquery(
        Subquery.Kind.IN, operands, ast.queries().query(context.nested.content), span);
  }

  /** Spark reads {@code IN ((SELECT ...))} as a list that holds one scalar subquery. */
  private static boolean holdsOnlySubquery(QueryContext query) {
    return query.ctes == null && query.body.steps.isEmpty() && query.body.first.nested != null;
  }

  private Expression like(Expression operand, TestContext context, Span span) {
    Array<Expression> arguments = Array.of(operand, value(context.other));
    if (context.escape != null) {
      String escape = Literals.string(context.escape);
      if (escape.length() != 1) {
        throw new SqlException(
            "INVALID_ESC", "ESCAPE takes exactly one character", Syntax.span(context.escape));
      }
      arguments =
          arguments.append(new UnresolvedLiteral(Literal.of(escape), Syntax.span(context.escape)));
    }
    return new UnresolvedFunction(likeName(context), arguments, span);
  }

  private static Expression quantifiedLike(Expression operand, TestContext context, Span span) {
    Array<Expression> patterns = items(context.list, "LIKE ANY or LIKE ALL");
    if ((long) operand.size() * patterns.size() > MAX_REPEATED_NODES) {
      throw SqlException.limitExceeded("this operand is too large for so many patterns").orAt(span);
    }
    Array<Expression> tests =
        patterns.map(
            pattern ->
                notIf(
                    context.negated != null,
                    call(likeName(context), operand, pattern, span),
                    span));
    return connect(context.quantifier.getType() == SqlGrammar.ALL ? "and" : "or", tests, span);
  }

  private static String likeName(TestContext context) {
    return context.kind.getType() == SqlGrammar.LIKE ? "like" : "ilike";
  }

  private static Array<Expression> items(ExpressionListContext list, String owner) {
    if (list.content == null) {
      throw Syntax.invalid(owner + " needs at least one value", Syntax.span(list));
    }
    return Syntax.built(list.content.items);
  }

  Expression value(ValueContext context) {
    return context.operators.isEmpty()
        ? ast.expressions().term(context.first)
        : new Chain(context).fold(0);
  }

  private static Expression nullTest(boolean negated, Expression operand, Span span) {
    return new UnresolvedFunction(negated ? "isnotnull" : "isnull", Array.of(operand), span);
  }

  private static Expression notIf(boolean negated, Expression operand, Span span) {
    return negated ? not(operand, span) : operand;
  }

  private static Expression not(Expression operand, Span span) {
    return new UnresolvedFunction("not", Array.of(operand), span);
  }

  private static Expression call(String name, Expression left, Expression right, Span span) {
    return new UnresolvedFunction(name, Trees.pair(left, right), span);
  }

  private static int precedence(Token operator) {
    return switch (operator.getType()) {
      case SqlGrammar.STAR, SqlGrammar.SLASH, SqlGrammar.MODULO, SqlGrammar.DIV -> 6;
      case SqlGrammar.PLUS, SqlGrammar.MINUS, SqlGrammar.CONCAT -> 5;
      case SqlGrammar.SHIFT_LEFT, SqlGrammar.SHIFT_RIGHT, SqlGrammar.SHIFT_RIGHT_UNSIGNED -> 4;
      case SqlGrammar.AMPERSAND -> 3;
      case SqlGrammar.CARET -> 2;
      case SqlGrammar.BAR -> 1;
      default -> 0;
    };
  }

  private static String nameOf(Token operator) {
    return switch (operator.getType()) {
      case SqlGrammar.EQ -> "=";
      case SqlGrammar.NEQ -> "!=";
      case SqlGrammar.LTE -> "<=";
      case SqlGrammar.GTE -> ">=";
      case SqlGrammar.DIV -> "div";
      default -> operator.getText();
    };
  }

  /** Precedence climbing, which recurses once per level of precedence however long the chain is. */
  private final class Chain {
    private final List<Token> operators;
    private final List<TermContext> operands;
    private TermContext current;
    private int next;

    Chain(ValueContext context) {
      this.operators = context.operators;
      this.operands = context.operands;
      this.current = context.first;
    }

    Expression fold(int lowestPrecedence) {
      Token start = current.start;
      Expression left = ast.expressions().term(current);
      while (next < operators.size() && precedence(operators.get(next)) >= lowestPrecedence) {
        Token operator = operators.get(next);
        current = operands.get(next++);
        Expression right = fold(precedence(operator) + 1);
        left = call(nameOf(operator), left, right, Syntax.span(start, current.stop));
      }
      return left;
    }
  }
}
