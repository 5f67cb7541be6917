package dev.fixpoint.benchmarks.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SeedScriptsTest {
  /** A seed that is refused early would lead the fuzzer nowhere. */
  @Test
  void eachSeedIsPlanned() {
    assertThat(SeedScripts.SCRIPTS).filteredOn(script -> FuzzTarget.check(script) == 0).isEmpty();
  }
}
