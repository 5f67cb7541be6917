package dev.fixpoint.benchmarks.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.limit.Deadline;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ScalingScriptTest {
  @Test
  void repeatsTheMarkedText() {
    assertThat(new ScalingScript("sum", 9, false, "SELECT «c{p} * {i}¦ + » AS s{n}").script(2))
        .endsWith("SELECT c0 * 1 + c1 * 2 AS s2");
  }

  @Test
  void eachShapeIsPlannedAtASmallSize() throws IOException {
    assertThat(ScalingScript.all())
        .isNotEmpty()
        .allSatisfy(shape -> assertThat(Cost.of(shape, 5, Deadline.NONE).megabytes()).isPositive());
  }
}
