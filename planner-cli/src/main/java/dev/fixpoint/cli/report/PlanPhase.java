package dev.fixpoint.cli.report;

import dev.fixpoint.display.Style;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.PlanPrinter;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.RowNotes;
import java.util.List;
import java.util.Locale;

/** The three plans that a query goes through. */
public enum PlanPhase {
  PARSED("Parsed plan"),
  ANALYZED("Analyzed plan"),
  OPTIMIZED("Optimized plan");

  private final String title;

  PlanPhase(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** The phases up to and including this one. */
  public List<PlanPhase> withEarlier() {
    return List.of(values()).subList(0, ordinal() + 1);
  }

  public LogicalPlan planOf(Query query) {
    return switch (this) {
      case PARSED -> query.parsed();
      case ANALYZED -> query.analyzed();
      case OPTIMIZED -> query.optimized();
    };
  }

  /** The plan as a tree, under its title. */
  public String section(Query query, Style style, Deadline deadline) {
    return heading(title, style)
        + PlanPrinter.print(planOf(query), notesOf(query)::textOf, deadline);
  }

  /** Only the optimized plan has estimates. */
  public RowNotes notesOf(Query query) {
    return this == OPTIMIZED ? query.rowNotes() : RowNotes.NONE;
  }

  public static String heading(String title, Style style) {
    return style.bold("== " + title + " ==") + "\n";
  }

  /** Its name in JSON and on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
