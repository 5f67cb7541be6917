package dev.fixpoint.builtin.math;

import static dev.fixpoint.expr.AggregateRoutine.Property.IGNORES_ORDER;
import static dev.fixpoint.expr.AggregateRoutine.Property.SKIPS_NULLS;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.FLOAT;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypePattern;
import io.vavr.collection.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Norms, distances and sums of arrays of floats. A vector with a NULL in it gives NULL. */
public final class VectorFunctions {
  private static final DataType VECTOR_TYPE = DataTypes.array(FLOAT);
  private static final TypePattern VECTOR = TypeFamily.of(VECTOR_TYPE.name(), VECTOR_TYPE);
  private static final Signature WITH_DEGREE =
      takes(VECTOR).optional(TypeFamily.of("float", FLOAT), new Literal(2f, FLOAT));

  private VectorFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        ofTwo("vector_inner_product", (left, right) -> (float) sum(left, right, (x, y) -> x * y)),
        ofTwo(
            "vector_l2_distance",
            (left, right) -> (float) Math.sqrt(sum(left, right, (x, y) -> (x - y) * (x - y)))),
        ofTwo("vector_cosine_similarity", VectorFunctions::cosine),
        ofOne("vector_norm", FLOAT, (vector, degree) -> (float) norm(vector, degree)),
        ofOne("vector_normalize", VECTOR_TYPE, VectorFunctions::normalize),
        aggregate("vector_sum", (sum, count) -> sum),
        aggregate("vector_avg", (sum, count) -> sum / count));
  }

  /**
   * Computes each component from its sum and the number of vectors; those with a NULL are skipped.
   */
  private static SqlFunction aggregate(String name, DoubleBinaryOperator component) {
    return AggregateFunction.named(name)
        .declaring(SKIPS_NULLS, IGNORES_ORDER)
        .overload(
            takes(VECTOR),
            VECTOR_TYPE,
            call ->
                new AggregateRoutine.Accumulator() {
                  private double[] sums = {};
                  private int count;

                  @Override
                  public void add(@Nullable Object[] arguments) {
                    double[] vector = components((List<?>) requireNonNull(arguments[0]));
                    if (vector != null) {
                      sums = count++ == 0 ? new double[vector.length] : sums;
                      requireSameDimension(sums.length, vector.length);
                      Arrays.setAll(sums, i -> sums[i] + vector[i]);
                    }
                  }

                  @Override
                  public @Nullable Object result() {
                    return count == 0
                        ? null
                        : Arrays.stream(sums)
                            .mapToObj(sum -> (float) component.applyAsDouble(sum, count))
                            .toList();
                  }
                });
  }

  private static void requireSameDimension(int first, int second) {
    if (first != second) {
      throw new SqlException(
          "VECTOR_DIMENSION_MISMATCH",
          "the vectors have " + first + " and " + second + " components");
    }
  }

  private static SqlFunction ofOne(
      String name, DataType result, ScalarFunction.Binary<double[], Double> body) {
    return named(name)
        .propagatesNull()
        .overload(
            WITH_DEGREE,
            result,
            values -> {
              double[] vector = components(values.list(0));
              return vector == null ? null : body.apply(vector, values.doubleValue(1));
            });
  }

  private static SqlFunction ofTwo(String name, ScalarFunction.Binary<double[], double[]> body) {
    return named(name)
        .propagatesNull()
        .overload(
            VECTOR,
            VECTOR,
            FLOAT,
            (List<?> first, List<?> second) -> {
              requireSameDimension(first.size(), second.size());
              double[] left = components(first);
              double[] right = components(second);
              return left == null || right == null ? null : body.apply(left, right);
            });
  }

  private static double @Nullable [] components(List<?> vector) {
    return vector.stream().anyMatch(Objects::isNull)
        ? null
        : vector.stream().mapToDouble(x -> (Float) x).toArray();
  }

  private static double sum(double[] left, double[] right, DoubleBinaryOperator term) {
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      sum += term.applyAsDouble(left[i], right[i]);
    }
    return sum;
  }

  private static double norm(double[] vector, double degree) {
    if (degree == 1) {
      return Arrays.stream(vector).map(Math::abs).sum();
    }
    if (degree == 2) {
      return Math.sqrt(sum(vector, vector, (x, y) -> x * y));
    }
    if (degree == Double.POSITIVE_INFINITY) {
      return Arrays.stream(vector).map(Math::abs).max().orElse(0);
    }
    throw new SqlException(
        "INVALID_VECTOR_NORM_DEGREE", "the degree of a norm is 1, 2 or infinity, not " + degree);
  }

  private static @Nullable Float cosine(double[] left, double[] right) {
    double lengths = norm(left, 2) * norm(right, 2);
    return lengths == 0 ? null : (float) (sum(left, right, (x, y) -> x * y) / lengths);
  }

  private static @Nullable List<Float> normalize(double[] vector, double degree) {
    double norm = norm(vector, degree);
    return norm == 0 && vector.length > 0
        ? null
        : Arrays.stream(vector).mapToObj(x -> (float) (x / norm)).toList();
  }
}
