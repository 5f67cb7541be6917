/** The SQL parser, the planner's facade and script sessions. */
@SuppressWarnings("module") // The modules of the qualified exports are compiled after this one.
module dev.fixpoint.sql {
  requires transitive dev.fixpoint.rules;
  requires org.antlr.antlr4.runtime;
  requires static org.jspecify;

  exports dev.fixpoint.sql;
}
