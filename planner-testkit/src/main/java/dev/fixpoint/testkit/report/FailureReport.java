package dev.fixpoint.testkit.report;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.run.Row;
import dev.fixpoint.compare.run.RowText;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.rule.RuleChange;
import dev.fixpoint.testkit.check.Check;
import dev.fixpoint.testkit.check.Counterexample;
import dev.fixpoint.testkit.check.Fault;
import dev.fixpoint.testkit.check.Rewrite;
import dev.fixpoint.testkit.check.Subject;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** The message of a failed assertion. */
public final class FailureReport {
  private static final int CHANGES_OF_A_LOOP = 3;

  private FailureReport() {}

  /** The origin says where the plan came from, and how to get it again. */
  public static String of(
      Subject subject, Counterexample found, Option<RuleChange> blamed, String origin) {
    Rewrite rewrite = found.rewrite();
    StringBuilder text = new StringBuilder();
    text.append(subject.name()).append(' ').append(found.fault().headline());
    text.append(rewrite.isStrict() ? ".\n\n" : ", when the strict setting is off.\n\n");
    text.append(plan("Plan before", rewrite.before()));
    if (isLoop(found.fault())) {
      for (RuleChange change : Array.ofAll(rewrite.changes()).take(CHANGES_OF_A_LOOP)) {
        text.append(plan("After " + change.rule(), change.after()));
      }
    } else {
      text.append(plan("Plan after", rewrite.after()));
    }
    PlanTables.of(found.plan()).forEach(table -> text.append(table(table)));
    text.append(found.fault().evidence().stripTrailing()).append("\n\n");
    if (subject.rules().size() > 1) {
      blamed.forEach(change -> text.append(blame(change)));
    }
    text.append(origin).append('\n');
    if (found.fault().check().readsRows()) {
      text.append("As a script:\n")
          .append(SqlScript.of(rewrite.before(), rewrite.after()).indent(2));
    }
    return text.append("As a regression test:\n")
        .append(JavaCase.of(found.plan()).indent(2))
        .toString();
  }

  private static boolean isLoop(Fault fault) {
    return fault.check() == Check.CONVERGENCE || fault.check() == Check.CONVERGENCE_AMONG_BUILT_INS;
  }

  private static String blame(RuleChange change) {
    return "The rule at fault is %s, in batch %s.\n%s%s\n"
        .formatted(
            change.rule(),
            change.batch(),
            plan("It got", change.before()),
            plan("It gave", change.after()));
  }

  private static String plan(String title, LogicalPlan plan) {
    return title + ":\n" + plan.explain().indent(2);
  }

  private static String table(Table table) {
    Array<String> columns =
        table
            .columns()
            .map(
                column ->
                    column.name() + " " + column.type() + (column.isNullable() ? "" : " NOT NULL"));
    Array<String> keys = table.uniqueKeys().map(key -> key.mkString("UNIQUE (", ", ", ")"));
    return RowText.section(
        "Table " + table.name().name() + columns.appendAll(keys).mkString(" (", ", ", ")"),
        Relation.of(table, new ColumnIds(0)).output(),
        PlanTables.rows(table).map(Row::new).toJavaList());
  }
}
