package dev.fixpoint.facts;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.tree.Trait;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Classes of columns that have the very same value in each row, NULL included. Only so many columns
 * are tracked, the latest, so that no plan makes this large.
 */
final class Equivalences {
  static final Equivalences NONE = new Equivalences(List.of());

  private static final int MAX_CLASSES = 32;
  private static final int MAX_MEMBERS = 32;

  private record Members(List<Column> columns, ColumnSet ids) {
    static Members of(List<Column> columns) {
      ColumnSet.Builder ids = ColumnSet.builder();
      for (int i = 0; i < columns.size(); i++) {
        ids.add(columns.get(i));
      }
      return new Members(columns, ids.build());
    }

    /** Goes by the few members, because in a wide plan their ids are many words apart. */
    boolean arePartlyIn(ColumnSet set) {
      int inside = 0;
      for (int i = 0; i < columns.size(); i++) {
        inside += set.contains(columns.get(i)) ? 1 : 0;
      }
      return inside > 0 && inside < columns.size();
    }
  }

  private final List<Members> classes;

  private Equivalences(List<Members> classes) {
    this.classes = Capped.latest(classes, MAX_CLASSES);
  }

  /** Whether a condition is true only where two columns have the very same value. */
  static boolean isStatedBy(Expression condition) {
    return (condition.is(Operator.EQUAL) || condition.is(Operator.NULL_SAFE_EQUAL))
        && condition.children().get(0) instanceof Column first
        && condition.children().get(1) instanceof Column second
        && first.type().equalMeansIdentical()
        && first.type().equals(second.type());
  }

  boolean isEmpty() {
    return classes.isEmpty();
  }

  /** The column's class, which holds at least the column. */
  List<Column> classOf(Column column) {
    Members members = find(column);
    return members == null ? List.of(column) : members.columns;
  }

  boolean areEquivalent(Column first, Column second) {
    if (first.id() == second.id()) {
      return true;
    }
    Members members = find(first);
    return members != null && members.ids.contains(second);
  }

  /** Whether two deterministic expressions are the same, or are equivalent columns. */
  boolean haveOneValue(Expression first, Expression second) {
    return (first instanceof Column column && second instanceof Column other)
        ? areEquivalent(column, other)
        : first.equals(second);
  }

  /** The columns together with all that are equivalent to one of them. */
  ColumnSet closureOf(ColumnSet columns) {
    ColumnSet closure = columns;
    for (int i = 0; i < classes.size(); i++) {
      if (classes.get(i).arePartlyIn(columns)) {
        closure = closure.union(classes.get(i).ids);
      }
    }
    return closure;
  }

  Equivalences with(Column first, Column second) {
    if (areEquivalent(first, second)) {
      return this;
    }
    List<Members> merged = new ArrayList<>(classes.size() + 1);
    for (int i = 0; i < classes.size(); i++) {
      Members members = classes.get(i);
      if (!members.ids.contains(first) && !members.ids.contains(second)) {
        merged.add(members);
      }
    }
    merged.add(
        Members.of(Capped.latest(Capped.concat(classOf(first), classOf(second)), MAX_MEMBERS)));
    return new Equivalences(merged);
  }

  /** These classes and those of another input, whose columns are others. */
  Equivalences plus(Equivalences other) {
    return other.isEmpty()
        ? this
        : isEmpty() ? other : new Equivalences(Capped.concat(classes, other.classes));
  }

  Equivalences restrictedTo(ColumnSet kept) {
    if (isEmpty()) {
      return this;
    }
    List<Members> restricted = new ArrayList<>(classes.size());
    for (int i = 0; i < classes.size(); i++) {
      Members members = classes.get(i);
      ColumnSet ids = members.ids.intersect(kept);
      if (ids == members.ids) {
        restricted.add(members);
      } else if (ids.size() > 1) {
        List<Column> columns = new ArrayList<>(members.columns);
        columns.removeIf(column -> !kept.contains(column));
        restricted.add(new Members(columns, ids));
      }
    }
    return new Equivalences(restricted);
  }

  /**
   * A predicate in terms of the kept columns alone, or null if it reads one that no kept column is
   * equivalent to. Also null if two of its columns would become one: the rules simplify {@code a <=
   * a}, so no input would ever be seen to guarantee it, and it would be inferred without end.
   */
  @Nullable Expression restate(Expression predicate, ColumnSet kept) {
    if (predicate.references().isSubsetOf(kept)) {
      return predicate;
    }
    if (isEmpty() || !predicate.references().isSubsetOf(closureOf(kept))) {
      return null;
    }
    Expression restated =
        predicate.transformUp(
            Trait.COLUMN, node -> node instanceof Column column ? memberIn(kept, column) : node);
    return restated.references().size() == predicate.references().size() ? restated : null;
  }

  private Column memberIn(ColumnSet kept, Column column) {
    if (!kept.contains(column)) {
      for (Column member : classOf(column)) {
        if (kept.contains(member)) {
          return member;
        }
      }
    }
    return column;
  }

  private @Nullable Members find(Column column) {
    for (int i = 0; i < classes.size(); i++) {
      if (classes.get(i).ids.contains(column)) {
        return classes.get(i);
      }
    }
    return null;
  }
}
