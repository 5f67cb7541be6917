package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;

/**
 * Works out what a NULL constant among a call's arguments makes of the call.
 *
 * <pre>
 * a + NULL           →  NULL
 * a &lt;=&gt; NULL         →  isnull(a)
 * coalesce(NULL, a)  →  a
 * </pre>
 *
 * Only a routine that declares that it hands NULL on is replaced by NULL.
 */
public final class NullPropagation extends ExpressionRule<Call> {
  public NullPropagation() {
    super(Call.class);
  }

  @Override
  public Expression apply(Call call, RuleContext context) {
    if (!hasNullArgument(call)) {
      return call;
    }
    return switch (call.operator()) {
      case COALESCE -> withoutNulls(call);
      case NULL_SAFE_EQUAL -> Expressions.isNull(call.argument(call.argument(0).isNull() ? 1 : 0));
      case IN -> call.argument(0).isNull() ? Truth.UNKNOWN : call;
      default -> call.routine().nulls().propagatesNull() ? Literal.nullOf(call.type()) : call;
    };
  }

  private static boolean hasNullArgument(Call call) {
    boolean found = false;
    for (int i = 0; !found && i < call.arguments().size(); i++) {
      found = call.argument(i).isNull();
    }
    return found;
  }

  private static Expression withoutNulls(Call coalesce) {
    Array<Expression> values = coalesce.arguments().filter(argument -> !argument.isNull());
    return values.isEmpty()
        ? Literal.nullOf(coalesce.type())
        : SimplifyNullTests.firstOf(values, coalesce);
  }
}
