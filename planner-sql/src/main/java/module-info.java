/** The SQL parser, the planner's facade and script sessions. */
module dev.fixpoint.sql {
  requires transitive dev.fixpoint.core;
  requires org.antlr.antlr4.runtime;
}
