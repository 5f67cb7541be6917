package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.build.PlanBuilder;
import dev.fixpoint.build.Terms;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.sql.command.AnalyzeTable;
import dev.fixpoint.sql.command.Mentions;
import dev.fixpoint.sql.command.PassiveCommand;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.unresolved.UnresolvedRelation;
import io.vavr.collection.Array;

/** Checks what the commands name that change nothing which the session keeps. */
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
      }
    }
  }

  void execute(AnalyzeTable command, QueryContext context) {
    Mentions mentions =
        new Mentions(command.columns(), command.partition().toArray(), Array.empty(), false);
    check(mentions, catalog.require(command.table(), context), command.table(), context);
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
    if (entry instanceof Table table) {
      mentions.partitions().forEach(new Partitions(table, catalog, context)::matching);
    }
  }
}
