package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** A function argument of a higher-order function. Its type is that of its body. */
public final class Lambda extends Expression {
  private final Array<LambdaVariable> parameters;

  /** It counts as holding a variable even if the body uses none, so it is never folded alone. */
  public Lambda(Array<LambdaVariable> parameters, Expression body) {
    super(TraitSet.of(Trait.LAMBDA_VARIABLE), Array.of(body));
    this.parameters = parameters;
  }

  public Array<LambdaVariable> parameters() {
    return parameters;
  }

  public Expression body() {
    return children().get(0);
  }

  @Override
  public DataType type() {
    return body().type();
  }

  /** The body's value for these arguments. Those beyond the lambda's parameters are ignored. */
  public @Nullable Object invoke(Environment environment, @Nullable Object... arguments) {
    environment.budget().spend(size());
    @Nullable Object[] shadowed = new Object[parameters.size()];
    for (int i = 0; i < shadowed.length; i++) {
      shadowed[i] = environment.bind(parameters.get(i).slot(), arguments[i]);
    }
    try {
      return body().evaluate(environment);
    } finally {
      for (int i = 0; i < shadowed.length; i++) {
        environment.bind(parameters.get(i).slot(), shadowed[i]);
      }
    }
  }

  /** Whether an expression has a value only inside, or as the argument of, something around it. */
  public static boolean hasFreeVariable(Expression expression) {
    return expression.contains(Trait.LAMBDA_VARIABLE)
        && (expression instanceof Lambda
            || DeepStack.callFor(
                expression.height(), () -> usesOtherThan(expression, Array.empty())));
  }

  private static boolean usesOtherThan(Expression expression, Array<LambdaVariable> bound) {
    if (expression instanceof LambdaVariable variable) {
      return !bound.contains(variable);
    }
    Array<LambdaVariable> inside =
        expression instanceof Lambda lambda ? bound.appendAll(lambda.parameters) : bound;
    return expression
        .children()
        .exists(child -> child.contains(Trait.LAMBDA_VARIABLE) && usesOtherThan(child, inside));
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new Lambda(parameters, children.get(0));
  }

  @Override
  protected Object details() {
    return parameters;
  }

  @Override
  protected void write(NodeWriter out) {
    out.call("", parameters).text(" -> ").expression(body());
  }
}
