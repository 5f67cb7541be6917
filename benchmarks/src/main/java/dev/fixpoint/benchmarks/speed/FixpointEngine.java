package dev.fixpoint.benchmarks.speed;

import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;

/** Fixpoint with its default settings. */
final class FixpointEngine implements Engine {
  static final String NAME = "Fixpoint";

  static Planner planner(String schema) {
    return Planner.builder().catalog(Catalogs.fromDdl(schema)).build();
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Instance open(String schema) {
    Planner planner = planner(schema);
    return sql -> planner.optimize(planner.analyze(sql).plan());
  }
}
