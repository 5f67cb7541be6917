/** Generators, assertions and golden files for testing rules. */
module dev.fixpoint.testkit {
  requires transitive dev.fixpoint.compare;
  requires transitive dev.fixpoint.sql;
  requires transitive net.jqwik.api;
  requires java.instrument;
  requires java.management;
  requires net.bytebuddy.agent;
  requires org.objectweb.asm;
  requires static org.jspecify;

  exports dev.fixpoint.testkit;
  exports dev.fixpoint.testkit.generate;

  uses dev.fixpoint.compare.witness.PlanWriter;
}
