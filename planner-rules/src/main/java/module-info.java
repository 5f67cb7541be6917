/** The analyzer and the optimizer. */
module dev.fixpoint.rules {
  requires transitive dev.fixpoint.core;

  exports dev.fixpoint.optimizer;
}
