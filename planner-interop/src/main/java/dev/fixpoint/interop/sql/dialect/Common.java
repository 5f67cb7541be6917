package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.spelling.Constructs.NOT;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.interop.jdbc.StoredName;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spelling;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import io.vavr.collection.Array;
import java.util.List;
import java.util.function.Predicate;

/** What all dialects spell alike. */
final class Common {
  private Common() {}

  static Spellings spellings() {
    return new Spellings()
        .add("not", "NOT $1")
        .add("isnull " + NOT + "isnotnull", "$1 IS NULL")
        .add("isnotnull " + NOT + "isnull", "$1 IS NOT NULL")
        .add(Constructs.STORED, "CAST($1 AS $T)")
        .add(Constructs.PADDED, "$1")
        .add("coalesce", "coalesce($*)")
        .add("positive " + Constructs.RECURSIVE_COLUMN, "$1")
        .add(Constructs.LIMIT, "LIMIT $1")
        .add(Constructs.OFFSET, "OFFSET $1")
        .add(Constructs.LIMIT_OFFSET, "LIMIT $1 OFFSET $2");
  }

  /** Adds the tests for equality, for the uses in which they mean what Spark's do. */
  static void addEquality(Spellings spellings, Predicate<Use> applies) {
    spellings
        .add("=", applies, "$1 = $2")
        .add(NOT + "=", applies, "$1 <> $2")
        .add("<=>", applies, "$1 IS NOT DISTINCT FROM $2")
        .add(NOT + "<=>", applies, "$1 IS DISTINCT FROM $2")
        .add("in", applies, "$1 IN ($2*)")
        .add(NOT + "in", applies, "$1 NOT IN ($2*)");
  }

  /** Adds LIKE and NOT LIKE, given a piece of template for the escape of a use, or null. */
  static void addLike(Spellings spellings, Spelling escape) {
    for (String negation : List.of("", "NOT ")) {
      spellings.add(
          negation.isEmpty() ? "like" : NOT + "like",
          use -> {
            String clause = escape.template(use);
            return clause == null ? null : "$1 " + negation + "LIKE $2" + clause;
          });
    }
  }

  /** Whether the only argument of an aggregate is a constant, as in {@code count(*)}. */
  static boolean countsRows(Use use) {
    return use.size() == 1 && use.constant(0) != null && !use.isDistinct();
  }

  /** A table's name without the parts that Fixpoint made up for it. */
  static Array<String> withoutDefaults(Table table) {
    TableName name = StoredName.of(table);
    if (!name.catalog().equals(TableName.DEFAULT_CATALOG)) {
      return name.parts();
    }
    return name.parts().drop(name.schema().equals(TableName.DEFAULT_SCHEMA) ? 2 : 1);
  }
}
