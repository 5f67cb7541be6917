package dev.fixpoint.sql.session;

import dev.fixpoint.catalog.Table;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What only the session's own commands need to know about a table. It is the table's handle, so it
 * stays with it through every write.
 *
 * @param constraints the columns of each named key; none for a constraint that promises nothing
 * @param addedPartitions the values of the partitions that exist even without rows
 */
record TableNotes(
    Map<String, Array<String>> constraints, Set<List<@Nullable Object>> addedPartitions) {
  /** The name under which the primary key is noted, besides any of its own. */
  static final String PRIMARY_KEY = "";

  /** Ends the name under which the columns of a named foreign key are noted. */
  static final String FOREIGN_KEY = "\0foreign";

  private static final TableNotes NONE = new TableNotes(Map.of(), Set.of());

  static TableNotes of(Table table) {
    return table.handle().getOrNull() instanceof TableNotes notes ? notes : NONE;
  }

  static Table withConstraints(Table table, Consumer<Map<String, Array<String>>> change) {
    Map<String, Array<String>> constraints = new HashMap<>(of(table).constraints);
    change.accept(constraints);
    return new TableNotes(constraints, of(table).addedPartitions).on(table);
  }

  static Table withPartitions(Table table, Consumer<Set<List<@Nullable Object>>> change) {
    Set<List<@Nullable Object>> partitions = new LinkedHashSet<>(of(table).addedPartitions);
    change.accept(partitions);
    return new TableNotes(of(table).constraints, partitions).on(table);
  }

  private Table on(Table table) {
    return equals(of(table)) ? table : table.withHandle(this);
  }
}
