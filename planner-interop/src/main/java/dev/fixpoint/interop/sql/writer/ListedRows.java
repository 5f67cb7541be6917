package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.interop.sql.expansion.Tuples;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a generator that lists them: {@code stack}, the {@code inline} of an UNPIVOT, and the
 * entries of a map.
 */
final class ListedRows {
  private ListedRows() {}

  /** None for any other generator. */
  static Array<Array<Expression>> of(GeneratorCall call) {
    Array<DataType> types = call.type().fields().map(StructField::type);
    Array<Expression> arguments = call.arguments();
    if (call.isBuiltin("stack")
        && arguments.head().constantValue() instanceof Integer count
        && count <= arguments.size()) {
      return Array.tabulate(
          count,
          row ->
              types.zipWithIndex(
                  (type, column) -> {
                    int index = 1 + row * types.size() + column;
                    return index < arguments.size() ? arguments.get(index) : Literal.nullOf(type);
                  }));
    }
    if (call.isBuiltin("explode")) {
      return Tuples.entriesOf(arguments.head());
    }
    if (!call.isBuiltin("inline") || types.isEmpty()) {
      return Array.empty();
    }
    Expression array = arguments.head();
    if (array.isFoldable()
        && !array.canFail()
        && array.constantValue() instanceof List<?> structs) {
      return Array.ofAll(structs).map(struct -> cellsOf(struct, types));
    }
    return array.is(Operator.MAKE_ARRAY)
            && array
                .children()
                .forAll(each -> each instanceof Literal || each.is(Operator.MAKE_STRUCT))
        ? array
            .children()
            .map(
                each ->
                    each instanceof Literal literal
                        ? cellsOf(literal.value(), types)
                        : each.children())
        : Array.empty();
  }

  private static Array<Expression> cellsOf(@Nullable Object struct, Array<DataType> types) {
    return types.zipWithIndex(
        (type, i) -> new Literal(struct instanceof List<?> fields ? fields.get(i) : null, type));
  }
}
