package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.Usage;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.Set;

/** Pads what a CHAR(n) column is compared with, so that the blanks which fill it do not count. */
final class CharPadding {
  private static final Set<String> COMPARISONS =
      Set.of("=", "==", "<=>", "!=", "<>", "<", "<=", ">", ">=", "in", "between", "equal_null");

  private CharPadding() {}

  /** Binds a call, with padding if it compares a CHAR column. */
  static Expression bind(SqlFunction function, CallSite call, Usage usage) {
    Expression bound = function.bind(apply(call, usage));
    if (!call.name().equals("decode") || !(bound instanceof Case choice)) {
      return bound;
    }
    // decode compares its first argument with each search value on its own.
    Array<Expression> parts = choice.children();
    for (int i = 0; i < choice.branchCount(); i++) {
      CallSite test =
          CallSite.of("<=>", Array.of(call.argument(0), call.argument(2 * i + 1)), call.context());
      CallSite padded = apply(test, usage);
      if (!padded.arguments().equals(test.arguments())) {
        parts =
            parts.update(2 * i, Expressions.nullSafeEqual(padded.argument(0), padded.argument(1)));
      }
    }
    return choice.withChildren(parts);
  }

  static CallSite apply(CallSite call, Usage usage) {
    int longestColumn = 0;
    for (int i = 0; i < call.size(); i++) {
      longestColumn = Math.max(longestColumn, usage.fixedLengthOf(call.argument(i)));
    }
    if (longestColumn == 0 || !COMPARISONS.contains(call.name())) {
      return call;
    }
    Array<Integer> lengths = call.arguments().map(argument -> lengthOf(argument, usage));
    if (lengths.contains(-1)) {
      return call;
    }
    int target = lengths.max().get();
    return call.withArguments(
        call.arguments()
            .zipWith(
                lengths,
                (argument, length) ->
                    length == target || argument.isNull()
                        ? argument
                        : Builtins.call("rpad", argument, Literal.of(target))));
  }

  /**
   * The length of a CHAR column or a constant string; -1 for anything else, which stops the
   * padding.
   */
  private static int lengthOf(Expression argument, Usage usage) {
    if (argument.isFoldable() && (argument.isNull() || argument.type().is(TypeKind.STRING))) {
      return argument.constantValue() instanceof String text
          ? text.codePointCount(0, text.length())
          : 0;
    }
    return usage.fixedLengthOf(argument) > 0 ? usage.fixedLengthOf(argument) : -1;
  }
}
