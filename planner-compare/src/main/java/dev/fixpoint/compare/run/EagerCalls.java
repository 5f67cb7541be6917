package dev.fixpoint.compare.run;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;

/**
 * Makes calls evaluate all of their arguments. The interpreter stops at the first that is NULL, but
 * SQL does not promise that, so a rule may swap them.
 */
final class EagerCalls {
  private EagerCalls() {}

  static LogicalPlan in(LogicalPlan node) {
    return node.mapExpressions(root -> root.transformUp(Trait.CAN_FAIL, EagerCalls::eager));
  }

  private static Expression eager(Expression expression) {
    if (expression instanceof Call call
        && call.routine().nulls().propagatesNull()
        && call.arguments().drop(1).exists(Expression::canFail)
        && !call.arguments().exists(Lambda.class::isInstance)) {
      Routine routine =
          Routine.of(
                  call.routine().name(),
                  (self, environment) ->
                      call.withChildren(
                              self.arguments()
                                  .map(
                                      argument ->
                                          new Literal(
                                              argument.evaluate(environment), argument.type())))
                          .evaluate(environment))
              .withVolatility(call.routine().volatility());
      return new Call(routine, call.arguments(), call.type());
    }
    return expression;
  }
}
