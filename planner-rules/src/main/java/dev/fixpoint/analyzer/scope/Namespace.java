package dev.fixpoint.analyzer.scope;

import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.Relation;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names of a resolved plan's columns. Qualifiers live here, and not in the plan. */
public abstract sealed class Namespace
    permits TableNamespace, ListNamespace, JoinedNamespace, MergedNamespace {

  private static final int LONGEST_QUALIFIER = 3;

  /**
   * The columns that a dotted name can mean; more than one if it is ambiguous.
   *
   * @param partsUsed how many parts name the column; the rest name fields in it
   */
  public record Match(List<Entry> candidates, int partsUsed) {}

  /** Stands for a relation that failed: any name might be one of its columns. */
  public static Namespace unknown() {
    return of(Array.empty(), true);
  }

  public static Namespace of(Array<Entry> entries) {
    return new ListNamespace(entries, false);
  }

  public static Namespace of(Array<Entry> entries, boolean incomplete) {
    return new ListNamespace(entries, incomplete);
  }

  public static Namespace of(Relation relation, Array<String> qualifier) {
    return new TableNamespace(relation, qualifier);
  }

  public final Namespace followedBy(Namespace right) {
    return new JoinedNamespace(this, right);
  }

  /** Whether a fault has left some columns unknown, so that a missing name is no new fault. */
  public abstract boolean isIncomplete();

  /** Whether the unknown columns may be in the FROM item that has this one. */
  public boolean isIncompleteAround(Column column) {
    return isIncomplete() && entries().exists(entry -> entry.column().equals(column));
  }

  /** The number of entries, hidden ones included. */
  public abstract int width();

  /** How deep the namespaces nest that this one is made of. */
  int height() {
    return 0;
  }

  abstract void addEntries(List<Entry> all);

  abstract void addMatches(NameQuery query, List<Entry> found);

  /** All entries, hidden ones included. */
  public final Array<Entry> entries() {
    List<Entry> all = new ArrayList<>(width());
    addEntries(all);
    return Array.ofAll(all);
  }

  /** What {@code *} stands for. */
  public final Array<Entry> visible() {
    return entries().filter(entry -> !entry.hidden());
  }

  /** Some of the visible entries, in their order. */
  public Array<Entry> inOrder(Set<Entry> some) {
    return visible().filter(some::contains);
  }

  /** What {@code qualifier.*} stands for. */
  public Array<Entry> qualifiedBy(Array<String> qualifier, boolean caseSensitive) {
    NameQuery query = NameQuery.of(qualifier, qualifier.size(), caseSensitive);
    return entries().filter(entry -> query.matchesQualifier(entry.qualifier()));
  }

  /** Reads a name with the longest qualifier that finds a column. */
  public final @Nullable Match find(Array<String> parts, boolean caseSensitive) {
    List<Entry> found = new ArrayList<>(2);
    for (int length = Math.min(parts.size() - 1, LONGEST_QUALIFIER); length >= 0; length--) {
      addMatches(NameQuery.of(parts, length, caseSensitive), found);
      if (!found.isEmpty()) {
        if (found.size() > 1) {
          preferThoseWithout(Entry::hidden, found);
          preferThoseWithout(Entry::repeated, found);
        }
        return new Match(found, length + 1);
      }
    }
    return null;
  }

  /** The visible columns, and a table's hidden ones, under another qualifier. */
  public Namespace qualifiedAs(Array<String> qualifier) {
    return of(
        entries().filter(Entry::hasBareName).map(entry -> entry.qualifiedAs(qualifier)),
        isIncomplete());
  }

  /** The visible entries for other columns, by position. */
  public final Namespace over(Array<Column> columns) {
    return of(visible().zipWith(columns, Entry::withColumn), isIncomplete());
  }

  private static void preferThoseWithout(Predicate<Entry> flaw, List<Entry> entries) {
    if (!entries.stream().allMatch(flaw)) {
      entries.removeIf(flaw);
    }
  }
}
