package dev.fixpoint.interop.json;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.Volatility;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Extractions;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.write.NotNullCheck;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * Binds a built-in routine by the name in its identity, which is not always one that SQL can call.
 */
final class InternalRoutines {
  private static final String WITH_NULLS = "_with_nulls";

  private static final String DESCENDING = "_desc";

  private InternalRoutines() {}

  static Expression bind(CallSite call, DataType type) {
    Array<Expression> arguments = call.arguments();
    return switch (call.name()) {
      case "struct" ->
          Expressions.struct(((StructType) type).fields().map(StructField::name), arguments);
      case "array" ->
          arguments.isEmpty()
              ? Expressions.array(((ArrayType) type).element(), arguments)
              : byName(call.name(), call);
      case "field" -> Expressions.field(call.argument(0), (Integer) call.nonNullConstant(1));
      case "element", "value" ->
          Extractions.extract(call.argument(0), call.argument(1), call.coercion());
      case "field_of_each" -> Extractions.fieldOfEach(arguments);
      case "store" ->
          call.coercion()
              .assign(
                  call.argument(0), call.context().parseSchema((String) call.nonNullConstant(1)))
              .get();
      case "not_null_violation" ->
          NotNullCheck.of(
                  Literal.nullOf(type),
                  TableColumn.of((String) call.nonNullConstant(0), type).notNull())
              .children()
              .last();
      case "mode_desc",
          "percentile_cont",
          "percentile_cont_desc",
          "percentile_disc",
          "percentile_disc_desc" ->
          withinGroup(call);
      case "between", "nullif", "decode" -> unexpanded(call);
      default ->
          call.name().endsWith(WITH_NULLS)
              ? byName(
                  call.name().replace(WITH_NULLS, ""),
                  call.withModifiers(
                      new CallSite.Modifiers(false, Option.some(false), Array.empty())))
              : byName(call.name(), call);
    };
  }

  /** The key of WITHIN GROUP has become the first argument, and its direction part of the name. */
  private static Expression withinGroup(CallSite call) {
    Expression value = call.argument(0);
    SortOrder key =
        call.name().endsWith(DESCENDING) ? SortOrder.descending(value) : SortOrder.ascending(value);
    return byName(
        call.name().replace(DESCENDING, ""),
        call.withArguments(call.arguments().tail())
            .withModifiers(new CallSite.Modifiers(false, Option.none(), Array.of(key))));
  }

  /**
   * These stay calls only on an operand that must not be copied, which a rule may since have
   * replaced.
   */
  private static Expression unexpanded(CallSite call) {
    Routine opaque =
        Routine.of("operand", (self, environment) -> null)
            .withVolatility(Volatility.NONDETERMINISTIC);
    Expression bound =
        byName(
            call.name(),
            call.withArguments(
                call.arguments().update(0, new Call(opaque, Array.empty(), call.type(0)))));
    return bound.withChildren(bound.children().update(0, call.argument(0)));
  }

  private static Expression byName(String name, CallSite call) {
    return Builtins.table()
        .lookup(name)
        .getOrElseThrow(() -> PlanReading.stale("there is no built-in function `" + name + "`"))
        .bind(CallSite.of(name, call.arguments(), call.context()).withModifiers(call.modifiers()));
  }
}
