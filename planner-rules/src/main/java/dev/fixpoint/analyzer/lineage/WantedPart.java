package dev.fixpoint.analyzer.lineage;

import dev.fixpoint.analysis.LineageInput.Role;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A question that tracing has yet to answer: where does this part of this expression come from?
 *
 * @param role what the expression is to the value that is being traced
 * @param scope the innermost lambda around the expression whose parameters are being followed
 */
record WantedPart(Expression value, ValuePart part, Role role, @Nullable LambdaScope scope) {
  /** The first parameter of the lambda stands for an element of the array. */
  record LambdaScope(Lambda lambda, Expression array, @Nullable LambdaScope outer) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof LambdaScope that
          && lambda == that.lambda
          && array == that.array
          && Objects.equals(outer, that.outer);
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(array);
    }
  }

  static WantedPart whole(Expression value, Role role) {
    return new WantedPart(value, ValuePart.WHOLE, role, null);
  }

  /** The wanted part is, unchanged, this part of an operand. */
  WantedPart from(Expression operand, ValuePart operandPart) {
    return new WantedPart(operand, operandPart, role, scope);
  }

  /** The wanted part depends on this part of an operand, in the given way. */
  WantedPart on(Expression operand, ValuePart operandPart, Role operandRole) {
    return new WantedPart(operand, operandPart, role.then(operandRole), scope);
  }

  WantedPart on(Expression operand, Role operandRole) {
    return on(operand, ValuePart.WHOLE, operandRole);
  }

  WantedPart within(@Nullable LambdaScope other) {
    return new WantedPart(value, part, role, other);
  }
}
