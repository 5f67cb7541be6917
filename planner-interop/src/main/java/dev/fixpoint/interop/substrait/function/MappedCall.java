package dev.fixpoint.interop.substrait.function;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.interop.substrait.message.Declared;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One call that is being translated. */
record MappedCall(Call call, Function<Expression, Value> translator, RexOperators terms) {
  /** The translation of a call, or {@code null} if there is none for its arguments. */
  interface Translation {
    @Nullable Value of(MappedCall use);
  }

  int size() {
    return call.arguments().size();
  }

  DataType type() {
    return call.type();
  }

  DataType typeOf(int position) {
    return call.argument(position).type();
  }

  boolean takesOnly(Predicate<DataType> test) {
    return call.arguments().forAll(argument -> test.test(argument.type()));
  }

  /** Translates the argument anew each time. */
  Value argument(int position) {
    return translator.apply(call.argument(position));
  }

  Array<Value> arguments() {
    return call.arguments().map(translator);
  }

  /** The argument's value if it is a literal, and else {@code null}. */
  @Nullable Object constant(int position) {
    return call.argument(position) instanceof Literal literal ? literal.value() : null;
  }

  /** The function over all the arguments, with the call's type. */
  Value as(Declared function) {
    return terms.call(function, type(), arguments().toJavaArray(Value[]::new));
  }
}
