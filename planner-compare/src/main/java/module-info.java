/** Proves two queries equivalent, or finds rows on which they differ. */
@SuppressWarnings("module") // The modules of the qualified exports are compiled after this one.
module dev.fixpoint.compare {
  requires transitive dev.fixpoint.sql;
  requires static org.jspecify;

  exports dev.fixpoint.compare;

  // These serve the planner's other modules, and may change in any release.
  exports dev.fixpoint.compare.proof to
      dev.fixpoint.testkit;
  exports dev.fixpoint.compare.rows to
      dev.fixpoint.testkit;
  exports dev.fixpoint.compare.run to
      dev.fixpoint.testkit;
  exports dev.fixpoint.compare.witness to
      dev.fixpoint.interop,
      dev.fixpoint.testkit;
}
