package dev.fixpoint.interop.json;

import dev.fixpoint.cast.Coercion;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.function.CallContext;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;

/**
 * A call is stored as its routine's identity, its arguments and its type. Reading binds the
 * function of that name to the arguments again, and accepts only the same routine and type.
 */
final class StoredRoutines {
  private StoredRoutines() {}

  static void write(RoutineCall call, ObjectEncoder out) {
    out.text("name", call.id().name())
        .flag("user", !call.id().isBuiltin())
        .properties("settings", call.id().settings().entries())
        .type("type", call.type())
        .nodes("arguments", call.arguments());
  }

  static <C extends RoutineCall> C read(Class<C> kind, ObjectDecoder in) {
    RoutineId id =
        (in.flag("user") ? RoutineId.user(in.text("name")) : RoutineId.builtin(in.text("name")))
            .under(in.settings());
    Array<Expression> arguments = in.expressions("arguments");
    DataType type = in.type("type");
    CallSite site =
        CallSite.of(
            id.name(), arguments, new Context(Coercion.ANSI.under(id.settings()), in.reading()));
    Expression bound =
        id.isBuiltin() ? InternalRoutines.bind(site, type) : bindUserFunction(site, in.reading());
    if (kind.isInstance(bound)
        && kind.cast(bound).id().equals(id)
        && bound.type().equals(type)
        && kind.cast(bound).arguments().equals(arguments)) {
      return kind.cast(bound);
    }
    String reason =
        "`"
            + id
            + "` is no routine from "
            + arguments.map(Expression::type).mkString("(", ", ", ")")
            + " to "
            + type;
    throw id.isBuiltin() ? in.invalid(reason) : PlanReading.stale(reason);
  }

  private static Expression bindUserFunction(CallSite site, PlanReading reading) {
    return reading
        .functions()
        .lookup(site.name())
        .getOrElseThrow(() -> PlanReading.stale("there is no function `" + site.name() + "`"))
        .bind(site);
  }

  private record Context(Coercion coercion, PlanReading reading) implements CallContext {
    @Override
    public DataType parseSchema(String text) {
      return reading.parseSchema(text);
    }
  }
}
