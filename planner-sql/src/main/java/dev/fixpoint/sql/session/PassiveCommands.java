package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.build.PlanBuilder;
import dev.fixpoint.build.Terms;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.CatalogChange;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.sql.command.AnalyzeTable;
import dev.fixpoint.sql.command.Mentions;
import dev.fixpoint.sql.command.PassiveCommand;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.statistics.gather.StatisticsGatherer;
import dev.fixpoint.unresolved.UnresolvedRelation;
import io.vavr.collection.Array;

/** Checks what ANALYZE TABLE names, and the commands that change no definition. */
final class PassiveCommands {
  private final SessionCatalog catalog;
  private final Analyzer analyzer;

  PassiveCommands(SessionCatalog catalog, Analyzer analyzer) {
    this.catalog = catalog;
    this.analyzer = analyzer;
  }

  void execute(PassiveCommand command, QueryContext context) {
    command.namespace().forEach(catalog.databases()::require);
    for (Name name : command.table()) {
      // Whether there are files at a path is more than a script can tell.
      if (name.isPath() && catalog.find(name, context).isEmpty()) {
        return;
      }
      CatalogEntry entry =
          command.mayBeView()
              ? catalog.require(name, context)
              : catalog.requireTable(name, context);
      check(command.mentions(), entry, name, context);
      if (command.mentions().bringsRows() && entry instanceof Table table) {
        catalog
            .access()
            .requireChange(AccessControl.Kind.INSERT, table, context.user(), name.span());
        catalog.ownContentsOf(table).forEach(contents -> catalog.put(contents.withUnknownRows()));
        announceLoad(command.mentions(), table);
      }
    }
  }

  void announceLoad(Mentions mentions, Table table) {
    if (mentions.removesRows() && mentions.partitions().isEmpty()) {
      catalog.announce(new CatalogChange.Emptied(table));
    }
    catalog.announce(new CatalogChange.Loaded(table));
  }

  /**
   * Statistics come from all the rows and columns, whatever part of them the command names. In a
   * session without rows, an empty table only stands for one outside, and gets none.
   */
  void execute(AnalyzeTable command, QueryContext context, boolean hasRows) {
    Mentions mentions =
        new Mentions(command.columns(), command.partition().toArray(), Array.empty(), false, false);
    CatalogEntry entry = catalog.require(command.table(), context);
    check(mentions, entry, command.table(), context);
    if (command.scans() && entry instanceof Table table) {
      for (StoredTable contents :
          catalog
              .ownContentsOf(table)
              .filter(own -> own.isComplete() && (hasRows || !own.rows().isEmpty()))) {
        catalog
            .access()
            .requireChange(AccessControl.Kind.ALTER, table, context.user(), command.table().span());
        catalog.put(contents.relabelled(StatisticsGatherer.analyze(table)));
      }
    }
  }

  /** Columns and conditions are checked as a query over the table, with its access control. */
  void check(Mentions mentions, CatalogEntry entry, Name name, QueryContext context) {
    if (!mentions.columns().isEmpty() || !mentions.conditions().isEmpty()) {
      PlanBuilder rows =
          mentions
              .conditions()
              .foldLeft(
                  PlanBuilder.from(new UnresolvedRelation(name.parts(), name.span())),
                  PlanBuilder::filter);
      Array<Expression> items =
          mentions.columns().<Expression>map(Name::asColumn).append(Terms.literal(true));
      analyzer.analyze(rows.select(items.toJavaArray(Expression[]::new)).build(), context).plan();
    }
    if (entry instanceof Table table && !table.isAssumed()) {
      mentions.partitions().forEach(new Partitions(table, catalog, context)::matching);
    }
  }
}
