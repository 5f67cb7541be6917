package dev.fixpoint.benchmarks.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Short scripts that go through most of the grammar, and a planner with their tables. */
final class SeedScripts {
  static final List<String> SCRIPTS = read("seeds.sql").lines().toList();
  static final Planner PLANNER =
      Planner.builder().catalog(Catalogs.fromDdl(read("schema.sql"))).build();

  private SeedScripts() {}

  private static String read(String name) {
    try (InputStream file = requireNonNull(SeedScripts.class.getResourceAsStream(name))) {
      return new String(file.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
