package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.interpreter.TableChange;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.command.Creation;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.write.CreateTableAs;
import dev.fixpoint.write.CreateView;
import dev.fixpoint.write.InsertIntoDirectory;
import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Write;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Stores what analyzed writes do in the session's catalog. One that fails changes nothing. */
public final class Writes {
  /**
   * A write that is about to be analyzed.
   *
   * @param hasEffect false if IF NOT EXISTS has found the name taken
   * @param isNewView whether it makes a view under a free name, which can close no cycle
   */
  public record Pending(LogicalPlan plan, boolean hasEffect, boolean isNewView) {}

  private final SessionCatalog catalog;
  private final boolean computesRows;
  private boolean triesRows;

  Writes(SessionCatalog catalog, boolean computesRows) {
    this.catalog = catalog;
    this.computesRows = computesRows;
  }

  /** Has a session without rows run its writes after all, but never fail for that. */
  public void tryRows() {
    triesRows = true;
  }

  /** Checks that the session can hold what a statement makes. */
  public Pending prepare(ParsedStatement write) {
    if (!(write instanceof Creation create)) {
      return new Pending(write.asPlan().get(), true, false);
    }
    TableName name = catalog.placeOf(create.name(), create.visibility());
    boolean isView = create instanceof dev.fixpoint.sql.command.CreateViewCommand;
    boolean hasEffect =
        new Entries(catalog).mayCreate(name, create.name(), create.ifExists(), isView);
    return new Pending(
        create.planAt(name.parts()).get(), hasEffect, isView && catalog.find(name).isEmpty());
  }

  /**
   * Analyzes a new view against the outlines of those before it. Expanding them all again would
   * make a script that stacks views on views quadratic.
   */
  public LogicalPlan outlineOf(LogicalPlan createView, QueryContext context) {
    return new Analyzer(catalog.outlinedSettings()).analyze(createView, context).plan();
  }

  /** Whether {@link #store} runs a write's queries, so that optimizing it pays. */
  public boolean runs(LogicalPlan write) {
    return (computesRows || triesRows) && !(write instanceof CreateView);
  }

  public void store(LogicalPlan write, QueryContext context) {
    if (write instanceof CreateView create) {
      catalog.put(create.view(), context.user());
      return;
    }
    if (computesRows || triesRows) {
      try {
        run(write, context);
        return;
      } catch (SqlException e) {
        if (computesRows || !e.isRecoverable()) {
          throw e;
        }
      }
    }
    Write.allIn(write)
        .map(each -> new TableChange(each, Array.empty(), Array.empty()))
        .flatMap(this::contentsAfter)
        .map(contents -> triesRows ? contents.withUnknownRows() : contents)
        .forEach(catalog::put);
  }

  private void run(LogicalPlan write, QueryContext context) {
    Write.allIn(write).forEach(this::requireStorable);
    // All tables are checked before the first is stored.
    Interpreter.create()
        .withDeadline(context.deadline())
        .changesOf(write)
        .flatMap(this::contentsAfter)
        .forEach(catalog::put);
  }

  private void requireStorable(Write write) {
    if (write instanceof InsertIntoDirectory) {
      throw SqlException.unsupported("running INSERT OVERWRITE DIRECTORY, which writes files,");
    }
    if (write instanceof TableWrite existing && catalog.ownContentsOf(existing.table()).isEmpty()) {
      throw SqlException.unsupported(
          "changing `" + existing.table().name() + "` in a catalog that is not the session's own");
    }
  }

  private Option<StoredTable> contentsAfter(TableChange change) {
    if (change.write() instanceof CreateTableAs create) {
      return Option.some(new StoredTable(create.table()).plus(change.added()));
    }
    return change.write() instanceof TableWrite write
        ? catalog
            .ownContentsOf(write.table())
            .map(
                contents ->
                    contents
                        .withoutPositions(change.removed())
                        .withAddedColumns(write.target().addedColumns())
                        .plus(change.added()))
        : Option.none();
  }
}
