package dev.fixpoint.sql.command;

import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.LinkedHashMap;
import java.util.Map;

/** ALTER TABLE, with its changes in the order in which they apply. */
public record AlterTable(Name table, Array<Change> changes) implements ParsedStatement {
  /** One change to a table. */
  public sealed interface Change
      permits ColumnChange, PartitionChange, Properties, AddConstraint, DropConstraint, Unseen {}

  /** Sets some properties and removes others. */
  public record Properties(Map<String, String> set, Array<String> unset) implements Change {
    public Map<String, String> applyTo(Map<String, String> old) {
      Map<String, String> all = new LinkedHashMap<>(old);
      all.putAll(set);
      unset.forEach(all::remove);
      return all;
    }
  }

  /** ADD CONSTRAINT. */
  public record AddConstraint(TableConstraint constraint) implements Change {}

  /** DROP CONSTRAINT, or without a name DROP PRIMARY KEY. */
  public record DropConstraint(Option<Name> name, boolean ifExists) implements Change {}

  /** A change to something that the session does not keep, such as the owner or the sort order. */
  public record Unseen(Mentions mentions) implements Change {}
}
