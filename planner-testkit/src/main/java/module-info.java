/** Generators, assertions and golden files for testing rules. */
module dev.fixpoint.testkit {
  requires transitive dev.fixpoint.sql;
  requires transitive net.jqwik.api;
  requires static org.jspecify;

  exports dev.fixpoint.testkit;
  exports dev.fixpoint.testkit.generate;
}
