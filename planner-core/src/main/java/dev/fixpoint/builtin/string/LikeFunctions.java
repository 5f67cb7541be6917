package dev.fixpoint.builtin.string;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.expr.NullBehavior.IFF_NULL_ARGUMENT;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Memo;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.value.text.LikePattern;
import dev.fixpoint.value.text.Substrings;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** LIKE, and ILIKE, which ignores case. */
public final class LikeFunctions {
  private static final int BACKSLASH = '\\';

  private LikeFunctions() {}

  public static Array<SqlFunction> functions() {
    Signature signature = takes(STRING, STRING).optional(ANY);
    return Array.of(
        named("like").overload(signature, call -> bind(call, Operator.LIKE, text -> text)),
        named("ilike")
            .overload(
                signature,
                call -> bind(call, Operator.FUNCTION, text -> text.toLowerCase(Locale.ROOT))));
  }

  private static Expression bind(CallSite call, Operator tag, UnaryOperator<String> fold) {
    boolean hasOwnEscape = call.size() > 2 && escape(call) != BACKSLASH;
    Memo<List<Object>, LikePattern> patterns =
        new Memo<>(key -> new LikePattern(fold.apply((String) key.get(0)), (Integer) key.get(1)));
    Evaluator evaluator =
        values -> {
          int escape = values.size() > 2 ? values.string(2).codePointAt(0) : BACKSLASH;
          return patterns
              .get(List.of(values.string(1), escape))
              .matches(fold.apply(values.string(0)));
        };
    Routine routine =
        Declarations.routine(call.name(), IFF_NULL_ARGUMENT, evaluator)
            .withOperator(tag)
            .failingIf(arguments -> mayHaveEscape(arguments, fold))
            .asInfix();
    return new Call(routine, hasOwnEscape ? call.arguments() : call.arguments().take(2), BOOLEAN);
  }

  /** Only a misplaced escape makes a pattern invalid. */
  private static boolean mayHaveEscape(Array<Expression> arguments, UnaryOperator<String> fold) {
    Object escape = arguments.size() > 2 ? arguments.get(2).constantValue() : "\\";
    return !(arguments.get(1) instanceof Literal literal
            && literal.value() instanceof String source)
        || fold.apply(source).contains(String.valueOf(escape));
  }

  private static int escape(CallSite call) {
    if (call.argument(2).isFoldable()
        && call.constant(2) instanceof String text
        && Substrings.length(text) == 1) {
      return text.codePointAt(0);
    }
    throw new SqlException("INVALID_ESCAPE_CHAR", "the escape must be a constant of one character");
  }
}
