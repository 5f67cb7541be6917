package dev.fixpoint.sql.command;

import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.unresolved.NewName;
import dev.fixpoint.unresolved.UnresolvedCreateView;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Map;

/**
 * CREATE VIEW.
 *
 * @param columnNames empty if the query names the columns
 * @param text the query as it was written
 */
public record CreateViewCommand(
    Name name,
    IfExists ifExists,
    Visibility visibility,
    Array<String> columnNames,
    View.SchemaMode schemaMode,
    Map<String, String> properties,
    LogicalPlan source,
    Span text)
    implements Creation {
  @Override
  public Option<LogicalPlan> planFor(NewName target) {
    UnresolvedCreateView.Definition definition =
        new UnresolvedCreateView.Definition(columnNames, schemaMode, properties, text.text());
    return Option.some(new UnresolvedCreateView(target, definition, source));
  }
}
