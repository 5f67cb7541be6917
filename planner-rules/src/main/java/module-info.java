/** The analyzer and the optimizer. */
@SuppressWarnings("module") // The modules of the qualified exports are compiled after this one.
module dev.fixpoint.rules {
  requires transitive dev.fixpoint.core;
  requires static org.jspecify;

  exports dev.fixpoint.analysis;
  exports dev.fixpoint.optimizer;
  exports dev.fixpoint.physical;
  exports dev.fixpoint.optimizer.cte to
      dev.fixpoint.interop;
  exports dev.fixpoint.analyzer to
      dev.fixpoint.sql,
      dev.fixpoint.testkit;
  exports dev.fixpoint.analyzer.expression to
      dev.fixpoint.sql;
  exports dev.fixpoint.analyzer.context to
      dev.fixpoint.sql;
}
