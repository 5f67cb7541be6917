package dev.fixpoint.analyzer.naming;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.UnknownType;
import dev.fixpoint.unresolved.UnresolvedFunction;
import io.vavr.collection.Array;

/** Writes an operator into a column's name. */
final class OperatorNames {
  private OperatorNames() {}

  /** Writes nothing, and returns false, if the call is not that of an operator. */
  static boolean write(UnresolvedFunction call, ColumnNames out) {
    String name = NameIndex.fold(call.name());
    Array<Expression> operands = call.arguments();
    if (operands.isEmpty()) {
      return false;
    }
    Expression first = operands.head();
    switch (name) {
      case "and", "or" -> connective(call, name, out);
      case "+", "-", "*", "/" -> arithmetic(call, out);
      case "%", "div", "&", "|", "^", "<<", ">>", ">>>", "=", "<=>", "<", "<=", ">", ">=" ->
          infix(operands, name, out);
      case "==" -> infix(operands, "=", out);
      case "!=", "<>" -> out.text("(NOT (").join(operands, " = ").text("))");
      case "||" -> out.text("concat(").join(operands, ", ").text(")");
      case "~" -> out.text("~").write(first);
      case "not", "!" -> out.text("(NOT ").write(first).text(")");
      case "positive" -> out.text("(+ ").write(first).text(")");
      case "negative" ->
          out.text(startsWith(call, '-') ? "(- " : "negative(").write(first).text(")");
      case "isnull", "isnotnull" -> nullTest(call, name, out);
      case "in" -> out.text("(").write(first).text(" IN (").join(operands.tail(), ", ").text("))");
      case "like" -> like(operands, out);
      case "ilike" -> out.text("ilike(").join(operands.take(2), ", ").text(")");
      default -> {
        return false;
      }
    }
    return true;
  }

  static boolean startsWith(UnresolvedFunction call, char first) {
    Span span = call.span();
    return span.isKnown() && span.source().text().charAt(span.start()) == first;
  }

  private static void infix(Array<Expression> operands, String symbol, ColumnNames out) {
    out.text("(").join(operands, " " + symbol + " ").text(")");
  }

  /** The parser gives the calls that one piece of syntax stands for one and the same span. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean isPartOf(UnresolvedFunction call, Expression operand) {
    return call.span().isKnown()
        && operand instanceof UnresolvedFunction part
        && part.span() == call.span();
  }

  /** {@code a IS UNKNOWN} is parsed as {@code (NOT a) IS NULL}. */
  private static void nullTest(UnresolvedFunction call, String name, ColumnNames out) {
    Expression operand = call.arguments().head();
    out.text("(").write(isPartOf(call, operand) ? operand.children().head() : operand);
    out.text(name.equals("isnull") ? " IS NULL)" : " IS NOT NULL)");
  }

  private static void like(Array<Expression> operands, ColumnNames out) {
    out.join(operands.take(2), " LIKE ");
    if (operands.size() == 3 && !out.parts().valueOf(operands.last()).equals(Literal.of("\\"))) {
      out.text(" ESCAPE '").write(operands.last()).text("'");
    }
  }

  private static void connective(UnresolvedFunction call, String name, ColumnNames out) {
    Array<Expression> operands = call.arguments();
    if (!isPartOf(call, operands.head()) || !quantifiedLike(call, name.equals("and"), out)) {
      balanced(operands, name.equals("and") ? " AND " : " OR ", out);
    }
  }

  /** Spark makes a balanced tree of a chain of ANDs or ORs. */
  private static void balanced(Array<Expression> operands, String connective, ColumnNames out) {
    if (operands.size() == 1) {
      out.write(operands.head());
      return;
    }
    int half = (operands.size() + 1) / 2;
    balanced(operands.take(half), connective, out.text("("));
    balanced(operands.drop(half), connective, out.text(connective));
    out.text(")");
  }

  /** {@code s LIKE ANY ('a', 'b')} shows as {@code likeany(s)}, if its patterns are constants. */
  private static boolean quantifiedLike(UnresolvedFunction call, boolean all, ColumnNames out) {
    boolean negated = ((UnresolvedFunction) call.arguments().head()).name().equals("not");
    Array<Expression> likes = call.arguments().map(test -> negated ? test.children().head() : test);
    if (!likes.forAll(like -> out.parts().valueOf(like.children().last()).isFoldable())) {
      return false;
    }
    boolean ignoresCase = ((UnresolvedFunction) likes.head()).name().equals("ilike");
    out.text(negated ? "notlike" : "like").text(all ? "all(" : "any(");
    out.text(ignoresCase ? "lower(" : "").write(likes.head().children().head());
    out.text(ignoresCase ? "))" : ")");
    return true;
  }

  /** Arithmetic on points in time and on intervals has spellings of its own. */
  private static void arithmetic(UnresolvedFunction call, ColumnNames out) {
    Array<Expression> operands = call.arguments();
    DataType result = out.parts().typeOf(call);
    if (result.isNumeric() || operands.size() != 2) {
      infix(operands, call.name(), out);
      return;
    }
    DataType left = out.parts().typeOf(operands.head());
    DataType right = out.parts().typeOf(operands.last());
    if (call.name().equals("/") && result.is(TypeKind.CALENDAR_INTERVAL)) {
      out.text("divide_interval(").join(operands, ", ").text(")");
    } else if (left.is(TypeKind.TIME) && right.is(TypeKind.TIME)) {
      out.join(operands, " - ");
    } else if (call.name().equals("*")) {
      Array<Expression> intervalFirst = isInterval(left) ? operands : operands.reverse();
      if (result.is(TypeKind.CALENDAR_INTERVAL)) {
        out.text("multiply_interval(").join(intervalFirst, ", ").text(")");
      } else {
        infix(intervalFirst, "*", out);
      }
    } else if (isInterval(result) || result.is(TypeKind.NULL) || result instanceof UnknownType) {
      infix(operands, call.name(), out);
    } else if (call.name().equals("-")) {
      subtraction(operands.head(), operands.last(), out);
    } else {
      boolean swaps = isInterval(left) || isPoint(right);
      addition(operands.get(swaps ? 1 : 0), operands.get(swaps ? 0 : 1), out);
    }
  }

  private static void addition(Expression point, Expression amount, ColumnNames out) {
    DataType type = out.parts().typeOf(amount);
    if (!out.parts().typeOf(point).is(TypeKind.DATE)) {
      out.write(point).text(" + ").write(amount);
    } else if (isWholeDays(type)) {
      out.text("date_add(")
          .write(point)
          .text(", extractansiintervaldays(")
          .write(amount)
          .text("))");
    } else if (isInterval(type) || type.is(TypeKind.NULL)) {
      out.write(point).text(" + ").write(amount);
    } else {
      out.text("date_add(").write(point).text(", ").write(amount).text(")");
    }
  }

  private static void subtraction(Expression point, Expression amount, ColumnNames out) {
    if (isInterval(out.parts().typeOf(amount))) {
      if (out.parts().typeOf(point).is(TypeKind.DATE) && isWholeDays(out.parts().typeOf(amount))) {
        out.text("date_add(").write(point).text(", (- extractansiintervaldays(");
        out.write(amount).text(")))");
      } else {
        out.write(point).text(" - ").write(amount);
      }
    } else {
      out.text("date_sub(").write(point).text(", ").write(amount).text(")");
    }
  }

  private static boolean isWholeDays(DataType type) {
    return type instanceof IntervalType interval
        && interval.start() == IntervalType.Unit.DAY
        && interval.end() == IntervalType.Unit.DAY;
  }

  private static boolean isInterval(DataType type) {
    return type instanceof IntervalType || type.is(TypeKind.CALENDAR_INTERVAL);
  }

  private static boolean isPoint(DataType type) {
    return switch (type.kind()) {
      case DATE, TIME, TIMESTAMP, TIMESTAMP_NTZ -> true;
      default -> false;
    };
  }
}
