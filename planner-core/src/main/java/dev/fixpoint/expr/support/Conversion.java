package dev.fixpoint.expr.support;

import org.jspecify.annotations.Nullable;

/**
 * How a cast turns values of one type into another.
 *
 * @param converter gets no NULL
 * @param canFail whether some value makes it raise an error
 * @param isLossless whether it never fails or gives NULL, keeps distinct values distinct and keeps
 *     their order, as from int to bigint
 */
public record Conversion(Converter converter, boolean canFail, boolean isLossless) {
  /** Converts one value. */
  @FunctionalInterface
  public interface Converter {
    @Nullable Object convert(Object value);
  }
}
