/** Generators, assertions and golden files for testing rules. */
module dev.fixpoint.testkit {
  requires transitive dev.fixpoint.sql;

  exports dev.fixpoint.testkit;
}
