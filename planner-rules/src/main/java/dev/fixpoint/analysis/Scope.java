package dev.fixpoint.analysis;

import io.vavr.collection.Array;
import io.vavr.control.Option;

/** What the names in one clause resolve against. Fixpoint alone implements it. */
public interface Scope {
  /** The columns of the FROM items, as {@code *} lists them. */
  Array<Field> fields();

  /** The names of the CTEs that can be used here, sorted. */
  Array<String> namedQueries();

  /** The scope of the clause that this one's query is a subquery of. */
  Option<Scope> outer();
}
