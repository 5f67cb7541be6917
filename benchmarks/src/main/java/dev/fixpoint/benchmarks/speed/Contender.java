package dev.fixpoint.benchmarks.speed;

import java.nio.file.Path;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** An engine on the queries of a workload that are not skipped. */
record Contender(Engine engine, Path folder, Workload workload, SortedSet<String> skipped) {
  /** Tries each query, and skips those that the engine cannot plan; it says why on stderr. */
  Contender withoutFailures() throws Exception {
    SortedSet<String> failed = new TreeSet<>(skipped);
    Engine.Instance instance = engine.open(workload.schema());
    try {
      for (Map.Entry<String, String> query : workload.queries().entrySet()) {
        try {
          instance.plan(query.getValue());
        } catch (Exception | AssertionError | StackOverflowError e) {
          failed.add(query.getKey());
          System.err.printf(
              "%s cannot plan %s/%s: %.160s%n",
              engine.name(), workload.name(), query.getKey(), e.toString().replace('\n', ' '));
        }
      }
    } finally {
      instance.close();
    }
    return new Contender(engine, folder, workload, failed);
  }

  Contender with(Engine other) {
    return new Contender(other, folder, workload, skipped);
  }

  int queryCount() {
    return workload.queries().size() - skipped.size();
  }
}
