package dev.fixpoint.interop.sql.expansion;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Structs and maps whose parts are listed in the query, taken apart. */
public final class Tuples {
  private Tuples() {}

  /**
   * {@code (a, b) < (x, y) → a < x OR a IS NULL AND x IS NOT NULL OR a <=> x AND …}, since NULL is
   * the least value inside a struct, and equals itself. Null for any other call.
   */
  static @Nullable Expression comparison(Call call) {
    boolean isEquality =
        call.is(Operator.EQUAL) || call.is(Operator.NULL_SAFE_EQUAL) || call.is(Operator.IN);
    if (!(isEquality || call.operator().isComparison())
        || !call.argument(0).type().is(TypeKind.STRUCT)) {
      return null;
    }
    Array<Array<Expression>> tuples = call.arguments().map(Tuples::fieldsOf);
    if (tuples.exists(Array::isEmpty)) {
      return null;
    }
    if (isEquality) {
      return Or.of(
          tuples
              .tail()
              .map(other -> And.of(tuples.head().zipWith(other, Expressions::nullSafeEqual))));
    }
    boolean isLess = call.is(Operator.LESS) || call.is(Operator.LESS_OR_EQUAL);
    Array<Expression> lower = isLess ? tuples.head() : tuples.last();
    Array<Expression> higher = isLess ? tuples.last() : tuples.head();
    Expression rest =
        Literal.of(call.is(Operator.LESS_OR_EQUAL) || call.is(Operator.GREATER_OR_EQUAL));
    for (int i = lower.size() - 1; i >= 0; i--) {
      Expression comesFirst =
          Expressions.coalesce(
              Array.of(
                  Expressions.compare(Operator.LESS, lower.get(i), higher.get(i)),
                  Expressions.isNotNull(higher.get(i))));
      rest = Case.of(Expressions.nullSafeEqual(lower.get(i), higher.get(i)), rest, comesFirst);
    }
    return rest;
  }

  /** None unless the struct is built on the spot or a constant, and so is never NULL. */
  private static Array<Expression> fieldsOf(Expression struct) {
    Array<DataType> types = ((StructType) struct.type()).fields().map(StructField::type);
    if (struct instanceof Literal literal && literal.value() instanceof List<?> values) {
      return types.zipWithIndex((type, i) -> new Literal(values.get(i), type));
    }
    if (struct instanceof Cast cast
        && cast.mode() == Cast.Mode.IMPLICIT
        && cast.child().type().is(TypeKind.STRUCT)) {
      return fieldsOf(cast.child())
          .zipWith(types, (field, type) -> Casts.of(field, type, cast.mode(), cast.settings()));
    }
    return struct.is(Operator.MAKE_STRUCT) ? struct.children() : Array.empty();
  }

  /** The key and value of each entry; none unless the keys are distinct constants. */
  public static Array<Array<Expression>> entriesOf(Expression map) {
    if (map instanceof Literal literal
        && literal.value() instanceof MapValue entries
        && map.type() instanceof MapType type) {
      return Array.tabulate(
          entries.size(),
          i ->
              Array.of(
                  new Literal(entries.keys().get(i), type.keyType()),
                  new Literal(entries.values().get(i), type.valueType())));
    }
    Array<Array<Expression>> entries =
        map.isBuiltin("map") ? map.children().grouped(2).toArray() : Array.empty();
    Array<Expression> keys = entries.map(Array::head);
    return keys.forAll(
                key -> key instanceof Literal && !key.isNull() && key.type().equalMeansIdentical())
            && keys.distinct().size() == keys.size()
        ? entries
        : Array.empty();
  }
}
