package dev.fixpoint.sql.command;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.unresolved.NewName;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** A statement that gives a table or a view a name. With a query, it is planned as a write. */
public interface Creation extends ParsedStatement {
  Name name();

  IfExists ifExists();

  Visibility visibility();

  /** The plan of the write, if there is a query. */
  Option<LogicalPlan> planFor(NewName target);

  /** The plan under a name that a session has completed. */
  default Option<LogicalPlan> planAt(Array<String> parts) {
    return planFor(
        new NewName(parts, visibility() != Visibility.STORED, ifExists().mode(), name().span()));
  }

  @Override
  default Option<LogicalPlan> asPlan() {
    Array<String> parts = name().parts();
    return planAt(
        visibility() == Visibility.GLOBAL_TEMPORARY ? parts.prepend("global_temp") : parts);
  }
}
