package dev.fixpoint.compare.rows;

import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Draws the values of one set of rows. They are alike in how hostile and how varied they are. */
final class ValuePool {
  private static final int WIDE_SPREAD = 5_000;

  private final Draws draws;
  private final Array<Literal> constants;
  private final Function<DataType, TypeValues> values;
  private final int edgePercent;
  private final int nullPercent;
  private final int constantPercent;
  private int spread;

  ValuePool(Draws draws, Array<Literal> constants, Function<DataType, TypeValues> values) {
    this.draws = draws;
    this.constants = constants;
    this.values = values;
    this.edgePercent = draws.oneOf(0, 0, 0, 10, 40);
    this.nullPercent = draws.oneOf(0, 0, 10, 30);
    this.constantPercent = draws.oneOf(0, 10, 30);
    this.spread = draws.oneOf(0, 0, 4, 12, WIDE_SPREAD);
  }

  /** Makes the values from now on mostly differ, as many rows must for a limit to cut them. */
  void spreadOut() {
    spread = WIDE_SPREAD;
  }

  @Nullable Object next(DataType type, boolean nullable) {
    return nullable && draws.percent(nullPercent) ? null : next(type, spread);
  }

  /** A value that a key's earlier rows are unlikely to have. */
  @Nullable Object unusual(DataType type) {
    return next(type, WIDE_SPREAD);
  }

  /** Null only if no value of the type is known. */
  private @Nullable Object next(DataType type, int width) {
    TypeValues known = values.apply(type);
    if (known.common().isEmpty()) {
      return null;
    }
    if (!constants.isEmpty() && draws.percent(constantPercent)) {
      Array<Object> near = NearValues.of(draws.pick(constants), type);
      if (!near.isEmpty()) {
        return draws.percent(40) ? near.head() : draws.pick(near);
      }
    }
    if (draws.percent(edgePercent)) {
      return draws.pick(known.edges());
    } else if (width == 0) {
      return draws.pick(known.common());
    }
    int offset = draws.below(width);
    Object first = known.common().head();
    return type.is(TypeKind.STRING)
        ? first + Integer.toString(offset)
        : new NumberLine(type).step(first, offset).getOrElse(() -> draws.pick(known.common()));
  }
}
