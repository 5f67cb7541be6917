package dev.fixpoint.benchmarks.speed;

import java.util.List;
import java.util.ServiceLoader;

/** A planner that can be timed. Those on the class path are found as services. */
public interface Engine {
  String name();

  /** Starts the planner on the tables that a script creates. */
  Instance open(String schema) throws Exception;

  /** A planner with its tables. */
  interface Instance {
    /** Takes SQL text to an optimized logical plan, or throws. */
    Object plan(String sql) throws Exception;

    default void close() throws Exception {}
  }

  /** The peers, which are there only in the profile {@code peers}. */
  static List<Engine> peers() {
    return ServiceLoader.load(Engine.class).stream().map(ServiceLoader.Provider::get).toList();
  }
}
