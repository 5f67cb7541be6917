package dev.fixpoint.sql.command;

import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * PRIMARY KEY, UNIQUE, FOREIGN KEY or CHECK.
 *
 * @param columns none for CHECK
 * @param condition only for CHECK
 * @param holds false if it is declared NOT ENFORCED, NORELY or DISABLE, so rows may break it
 */
public record TableConstraint(
    Option<String> name,
    Kind kind,
    Array<Name> columns,
    Option<WrittenExpression> condition,
    Option<Parent> parent,
    boolean holds) {
  /** What a foreign key refers to; without columns, the table's primary key. */
  public record Parent(Name table, Array<Name> columns) {}

  public enum Kind {
    PRIMARY_KEY,
    UNIQUE,
    FOREIGN_KEY,
    CHECK
  }

  /** Whether it promises that no two rows agree in its columns. */
  public boolean isKey() {
    return holds && (kind == Kind.PRIMARY_KEY || kind == Kind.UNIQUE);
  }
}
