package dev.fixpoint.sql.command;

import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.control.Option;

/**
 * A command that changes nothing that the session keeps, such as VACUUM or GRANT. What it names
 * must exist.
 *
 * @param table the table or view that it is about
 * @param mayBeView false if it must be a table
 */
public record PassiveCommand(
    Option<Name> table, boolean mayBeView, Option<Name> namespace, Mentions mentions)
    implements ParsedStatement {
  public static final PassiveCommand NOTHING =
      new PassiveCommand(Option.none(), true, Option.none(), Mentions.NONE);
}
