package dev.fixpoint.interop.substrait.function;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.DOUBLE;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.interop.substrait.message.Extension;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.function.Function;

/** Translates the built-in functions that are only right over a window. */
public final class WindowMappings {
  private WindowMappings() {}

  /** Whether an aggregate function depends on the order of its rows, as only a window gives one. */
  public static boolean takesByPosition(String aggregate) {
    return aggregate.equals("first") || aggregate.equals("last");
  }

  /** It fails if the standard extensions have nothing that means the same. */
  public static Reduction translate(
      String name,
      Array<Expression> arguments,
      DataType type,
      Function<Expression, Value> translator) {
    Function<Integer, Array<Value>> first =
        count -> {
          if (arguments.drop(count).exists(Expression::isTrue)) {
            throw TypeMessages.lacking("IGNORE NULLS");
          }
          return arguments.take(count).map(translator);
        };
    return switch (name) {
      case "row_number", "rank", "dense_rank" -> of(name, Array.empty(), BIGINT, type);
      case "percent_rank", "cume_dist" -> of(name, Array.empty(), DOUBLE, type);
      case "ntile" -> of(name, first.apply(1), type, type);
      case "first", "last" -> of(name + "_value:any", first.apply(1), type, type);
      case "nth_value" -> of("nth_value:any_i32", first.apply(2), type, type);
      case "lag", "lead" -> offset(name, arguments, first.apply(3), type);
      default -> throw TypeMessages.lacking("the window function `" + name + "`");
    };
  }

  /** The value in the frame's first row. */
  public static Reduction first(Value value) {
    return of("first_value:any", Array.of(value), value.type(), value.type());
  }

  private static Reduction offset(
      String name, Array<Expression> arguments, Array<Value> values, DataType type) {
    if (arguments.get(2).isNull()) {
      return of(name + ":any_i32", values.take(2), type, type);
    }
    if (!arguments.get(2).isFoldable()) {
      throw TypeMessages.lacking("`" + name + "` with a default that is not a constant");
    }
    return of(name + ":any_i32_any", values, type, type);
  }

  private static Reduction of(
      String name, Array<Value> arguments, DataType declared, DataType wanted) {
    return Reduction.of(
        Extension.ARITHMETIC.function(name).nullable(), arguments, declared, wanted, false);
  }
}
