/** Trees, types, expressions, plans, functions, catalogs, rules and the reference interpreter. */
@SuppressWarnings("module") // The modules of the qualified exports are compiled after this one.
module dev.fixpoint.core {
  requires transitive io.vavr;
  requires java.xml;
  requires static org.jspecify;

  exports dev.fixpoint.build;
  exports dev.fixpoint.builtin;
  exports dev.fixpoint.cast;
  exports dev.fixpoint.catalog;
  exports dev.fixpoint.cost;
  exports dev.fixpoint.diagnostic;
  exports dev.fixpoint.expr;
  exports dev.fixpoint.facts;
  exports dev.fixpoint.function;
  exports dev.fixpoint.interpreter;
  exports dev.fixpoint.limit;
  exports dev.fixpoint.plan;
  exports dev.fixpoint.rule;
  exports dev.fixpoint.scan;
  exports dev.fixpoint.settings;
  exports dev.fixpoint.statistics;
  exports dev.fixpoint.statistics.file;
  exports dev.fixpoint.tree;
  exports dev.fixpoint.type;
  exports dev.fixpoint.write;

  // These serve the planner's other modules, and may change in any release.
  exports dev.fixpoint.cast.support to
      dev.fixpoint.interop,
      dev.fixpoint.rules,
      dev.fixpoint.sql,
      dev.fixpoint.testkit;
  exports dev.fixpoint.expr.support to
      dev.fixpoint.compare,
      dev.fixpoint.interop,
      dev.fixpoint.rules,
      dev.fixpoint.sql,
      dev.fixpoint.testkit;
  exports dev.fixpoint.display to
      dev.fixpoint.cli,
      dev.fixpoint.rules,
      dev.fixpoint.sql;
  exports dev.fixpoint.executor to
      dev.fixpoint.rules,
      dev.fixpoint.testkit;
  exports dev.fixpoint.name to
      dev.fixpoint.cli,
      dev.fixpoint.interop,
      dev.fixpoint.rules,
      dev.fixpoint.sql;
  exports dev.fixpoint.plan.support to
      dev.fixpoint.compare,
      dev.fixpoint.testkit,
      dev.fixpoint.interop,
      dev.fixpoint.rules,
      dev.fixpoint.sql;
  exports dev.fixpoint.statistics.gather to
      dev.fixpoint.interop,
      dev.fixpoint.sql,
      dev.fixpoint.testkit;
  exports dev.fixpoint.tree.support to
      dev.fixpoint.cli,
      dev.fixpoint.interop,
      dev.fixpoint.rules,
      dev.fixpoint.sql;
  exports dev.fixpoint.unresolved to
      dev.fixpoint.interop,
      dev.fixpoint.rules,
      dev.fixpoint.sql;
  exports dev.fixpoint.value to
      dev.fixpoint.interop,
      dev.fixpoint.rules;
  exports dev.fixpoint.value.datetime to
      dev.fixpoint.sql;
  exports dev.fixpoint.value.number to
      dev.fixpoint.rules;
}
