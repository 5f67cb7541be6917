package dev.fixpoint.builtin.aggregate;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.AggregateRoutine.Accumulator;
import dev.fixpoint.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A streaming histogram after Ben-Haim and Tom-Tov: each value is a bin, and while there are too
 * many, the two closest become one at their centre of mass.
 */
final class Histogram implements Accumulator {
  private final DataType type;
  private final int mostBins;
  private final TreeMap<Double, Double> heights = new TreeMap<>();

  Histogram(DataType type, int mostBins) {
    this.type = type;
    this.mostBins = mostBins;
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    heights.merge(Distribution.positionOf(requireNonNull(arguments[0])), 1.0, Double::sum);
    if (heights.size() > mostBins) {
      mergeClosest();
    }
  }

  @Override
  public @Nullable Object result() {
    return heights.isEmpty()
        ? null
        : heights.entrySet().stream()
            .map(bin -> List.of(Distribution.valueAt(bin.getKey(), type), bin.getValue()))
            .toList();
  }

  private void mergeClosest() {
    List<Double> centres = new ArrayList<>(heights.keySet());
    int closest = 0;
    for (int i = 1; i + 1 < centres.size(); i++) {
      if (centres.get(i + 1) - centres.get(i) < centres.get(closest + 1) - centres.get(closest)) {
        closest = i;
      }
    }
    double left = centres.get(closest);
    double right = centres.get(closest + 1);
    double leftHeight = requireNonNull(heights.remove(left));
    double rightHeight = requireNonNull(heights.remove(right));
    double height = leftHeight + rightHeight;
    heights.merge(left * (leftHeight / height) + right / height * rightHeight, height, Double::sum);
  }
}
