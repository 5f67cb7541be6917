package dev.fixpoint.sql.command;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.unresolved.NewName;
import dev.fixpoint.unresolved.TableLayout;
import dev.fixpoint.unresolved.UnresolvedCreateTableAs;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * CREATE TABLE, with columns of its own, or those of another table or of a query. CLONE has both a
 * table to be like and a source that reads it.
 *
 * @param constraints those of the table and those of its columns
 */
public record CreateTable(
    Name name,
    IfExists ifExists,
    Visibility visibility,
    Array<ColumnDefinition> columns,
    Array<TableConstraint> constraints,
    TableLayout layout,
    Option<Name> like,
    Option<LogicalPlan> source)
    implements Creation {
  @Override
  public Option<LogicalPlan> planFor(NewName target) {
    return source.map(
        query -> new UnresolvedCreateTableAs(target, layout, like.isDefined(), query));
  }
}
