package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.ArgumentContext;
import dev.fixpoint.sql.grammar.SqlGrammar.ArgumentSequenceContext;
import dev.fixpoint.sql.grammar.SqlGrammar.CallContext;
import dev.fixpoint.sql.grammar.SqlGrammar.FrameBoundContext;
import dev.fixpoint.sql.grammar.SqlGrammar.SpecialCallContext;
import dev.fixpoint.sql.grammar.SqlGrammar.WindowContext;
import dev.fixpoint.unresolved.NamedArgument;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedCast;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedLambda;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedWindow;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds function calls, with their arguments and windows. */
final class CallBuilder {
  private static final Set<String> TIMESTAMP_UNITS =
      Set.of(
          "YEAR",
          "QUARTER",
          "MONTH",
          "WEEK",
          "DAY",
          "DAYOFYEAR",
          "HOUR",
          "MINUTE",
          "SECOND",
          "MILLISECOND",
          "MICROSECOND");

  private final AstBuilder ast;

  CallBuilder(AstBuilder ast) {
    this.ast = ast;
  }

  Expression call(Array<String> name, CallContext context, Span span) {
    boolean isPlainName = name.size() == 1;
    Array<Expression> arguments =
        arguments(context.arguments, isPlainName && name.get(0).equalsIgnoreCase("struct"));
    UnresolvedFunction call = new UnresolvedFunction(name, arguments, clauses(context), span);
    return isPlainName && arguments.size() == 3 ? withUnitAsText(call) : call;
  }

  private static UnresolvedFunction.Clauses clauses(CallContext context) {
    if (context.innerNulls != null && context.nulls != null) {
      throw Syntax.error("this call says twice what to do with NULLs", Syntax.span(context.nulls));
    }
    Token nulls = context.innerNulls != null ? context.innerNulls : context.nulls;
    if (context.distinct == null
        && nulls == null
        && context.order == null
        && context.filter == null
        && context.over == null) {
      return UnresolvedFunction.Clauses.NONE;
    }
    return new UnresolvedFunction.Clauses(
        context.distinct != null,
        nullTreatment(nulls),
        ExpressionBuilder.sortItems(context.order, UnaryOperator.identity()),
        Syntax.optional(context.filter),
        context.over == null ? Option.none() : Option.some(window(context.over)));
  }

  private static UnresolvedFunction.NullTreatment nullTreatment(@Nullable Token token) {
    if (token == null) {
      return UnresolvedFunction.NullTreatment.UNSPECIFIED;
    }
    return token.getType() == SqlGrammar.RESPECT
        ? UnresolvedFunction.NullTreatment.RESPECT
        : UnresolvedFunction.NullTreatment.IGNORE;
  }

  /** The first argument of {@code timestampadd(DAY, 1, t)} and its like is a unit, not a column. */
  private static Expression withUnitAsText(UnresolvedFunction call) {
    String name =
        switch (call.name().toLowerCase(Locale.ROOT)) {
          case "timestampadd", "dateadd", "date_add" -> "timestampadd";
          case "timestampdiff", "datediff", "date_diff", "timediff" -> "timestampdiff";
          default -> null;
        };
    if (name == null) {
      return call;
    }
    Expression first = call.arguments().get(0);
    Span span = Written.spanOf(first);
    String unit = first instanceof UnresolvedAttribute ? span.text().toUpperCase(Locale.ROOT) : "";
    if (!TIMESTAMP_UNITS.contains(unit)) {
      throw new SqlException(
          first instanceof UnresolvedLiteral
              ? "INVALID_PARAMETER_VALUE.DATETIME_UNIT"
              : "UNRESOLVED_ROUTINE",
          "with three arguments, "
              + call.name()
              + " takes a unit first, such as DAY or SECOND, without quotes",
          span);
    }
    Array<Expression> arguments =
        call.arguments().update(0, new UnresolvedLiteral(Literal.of(unit), span));
    return new UnresolvedFunction(Array.of(name), arguments, call.clauses(), call.span());
  }

  Array<Expression> arguments(@Nullable ArgumentSequenceContext context, boolean mayHaveAliases) {
    return context == null
        ? Array.empty()
        : Syntax.map(context.items, item -> argument(item, mayHaveAliases));
  }

  private Expression argument(ArgumentContext context, boolean mayHaveAlias) {
    Expression content = context.content.built;
    if (context.alias != null) {
      if (((Lexeme) context.start).spelling() == SqlGrammar.TABLE) {
        throw Syntax.invalid(
            "a table as an argument needs parentheses: TABLE(name)", Syntax.span(context));
      }
      if (!mayHaveAlias) {
        throw Syntax.error(
            "expected `,` or `)`, but found `"
                + context.alias.getText()
                + "`; is a comma or an operator missing?",
            Syntax.span(context.alias));
      }
      return new UnresolvedAlias(content, Array.of(context.alias.getText()), Syntax.span(context));
    }
    if (context.arrow == null) {
      return content;
    }
    if (context.arrow.getType() == SqlGrammar.FAT_ARROW) {
      return new NamedArgument(plainName(content, "=>"), context.right.built, Syntax.span(context));
    }
    Array<Expression> parameters =
        ExpressionBuilder.isRow(content) ? content.children() : Array.of(content);
    return new UnresolvedLambda(
        parameters.map(each -> plainName(each, "->")), context.right.built, Syntax.span(context));
  }

  private static String plainName(Expression expression, String arrow) {
    if (expression instanceof UnresolvedAttribute attribute && attribute.nameParts().size() == 1) {
      return attribute.nameParts().get(0);
    }
    throw Syntax.error("expected a name before " + arrow, Written.spanOf(expression));
  }

  Expression special(SpecialCallContext context, Span span) {
    Array<Expression> operands = Syntax.built(context.operands);
    int kind = context.name.getType();
    return switch (kind) {
      case SqlGrammar.CAST, SqlGrammar.TRY_CAST ->
          new UnresolvedCast(
              operands.get(0), ast.types().target(context.type), kind == SqlGrammar.TRY_CAST, span);
      case SqlGrammar.EXTRACT ->
          new UnresolvedFunction("extract", operands.prepend(field(context.field)), span);
      case SqlGrammar.POSITION ->
          new UnresolvedFunction(
              "position", operands.prepend(ast.operators().value(context.sought)), span);
      case SqlGrammar.SUBSTRING -> new UnresolvedFunction("substring", operands, span);
      case SqlGrammar.OVERLAY -> new UnresolvedFunction("overlay", operands, span);
      default -> new UnresolvedFunction(trimName(context.side), operands, span);
    };
  }

  private static Expression field(Token token) {
    String name = token.getType() == SqlGrammar.STRING ? Literals.string(token) : token.getText();
    return new UnresolvedLiteral(Literal.of(name), Syntax.span(token));
  }

  private static String trimName(@Nullable Token side) {
    return Syntax.is(side, SqlGrammar.LEADING)
        ? "ltrim"
        : Syntax.is(side, SqlGrammar.TRAILING) ? "rtrim" : "trim";
  }

  static UnresolvedWindow window(WindowContext context) {
    if (context.name != null) {
      return UnresolvedWindow.named(context.name.getText(), Syntax.span(context.name));
    }
    return new UnresolvedWindow(
        context.partitions == null ? Array.empty() : Syntax.built(context.partitions.items),
        ExpressionBuilder.sortItems(context.order, UnaryOperator.identity()),
        context.unit == null ? Option.none() : Option.some(frame(context)),
        Syntax.span(context));
  }

  private static UnresolvedWindow.Frame frame(WindowContext context) {
    WindowFrame.Unit unit =
        context.unit.getType() == SqlGrammar.ROWS ? WindowFrame.Unit.ROWS : WindowFrame.Unit.RANGE;
    return new UnresolvedWindow.Frame(unit, bound(context.lower), bound(context.upper));
  }

  private static UnresolvedWindow.Bound bound(@Nullable FrameBoundContext context) {
    if (context == null || context.direction == null) {
      return new UnresolvedWindow.Bound(WindowFrame.Side.CURRENT_ROW, Option.none());
    }
    boolean precedes = context.direction.getType() == SqlGrammar.PRECEDING;
    if (context.offset == null) {
      WindowFrame.Side side =
          precedes ? WindowFrame.Side.UNBOUNDED_PRECEDING : WindowFrame.Side.UNBOUNDED_FOLLOWING;
      return new UnresolvedWindow.Bound(side, Option.none());
    }
    if (context.offset.built.exists(UnresolvedAttribute.class::isInstance)) {
      throw Syntax.invalid(
          "the bound of a window frame must be a constant", Syntax.span(context.offset));
    }
    return new UnresolvedWindow.Bound(
        precedes ? WindowFrame.Side.PRECEDING : WindowFrame.Side.FOLLOWING,
        Option.some(context.offset.built));
  }
}
