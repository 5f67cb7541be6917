package dev.fixpoint.cli.lineage;

import dev.fixpoint.analysis.ColumnLineage;
import dev.fixpoint.analysis.ColumnOrigin;
import dev.fixpoint.analysis.Dataflow;
import dev.fixpoint.analysis.Lineage;
import dev.fixpoint.analysis.LineageInput;
import dev.fixpoint.analysis.LineageInput.Role;
import dev.fixpoint.catalog.CatalogChange;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.cli.script.ScriptStatement;
import dev.fixpoint.type.DataType;
import dev.fixpoint.write.CreateView;
import dev.fixpoint.write.Delete;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Write;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The lineage of a whole script: the edges of each write, and for each written column the first
 * sources that they lead back to.
 *
 * <p>First sources follow the order of the statements. A staging table that is overwritten and used
 * again passes on, each time, only what was last put in it.
 */
final class ScriptGraph {
  /** A column of a dataset, or with no name, its rows. */
  record Node(Dataset dataset, Option<String> column) {
    static Node of(ColumnOrigin origin) {
      return new Node(Dataset.table(origin.table().name()), Option.some(origin.column().name()));
    }

    static Node rowsOf(Dataset dataset) {
      return new Node(dataset, Option.none());
    }

    @Override
    public String toString() {
      return dataset.name() + column.map(name -> "." + name).getOrElse("");
    }
  }

  /** An edge to a dataset's rows comes from what joins, filters, groups, sorts or counts them. */
  record Edge(Node from, Node to, Role role, String file, int line) {}

  private static final String OTHER_COLUMNS = "*";

  private final Map<Dataset, Map<String, DataType>> columns = new LinkedHashMap<>();
  private final Set<Dataset> read = new LinkedHashSet<>();
  private final Set<Edge> edges = new LinkedHashSet<>();
  private final Set<Dataset> assumed = new HashSet<>();

  /** The first sources of what was last written to each column, even if it is gone since. */
  private final Map<Dataset, Map<String, Set<String>>> firstSources = new LinkedHashMap<>();

  /** The first sources of what each column holds now. */
  private final Map<Dataset, Map<String, Set<String>>> contents = new HashMap<>();

  /**
   * A query leaves nothing behind, and lineage sees through a temporary view wherever it is used.
   */
  void add(ScriptStatement statement, Lineage lineage) {
    Array<Dataflow> writes = lineage.dataflows().filter(ScriptGraph::hasLastingTarget);
    // All the writes of one statement read the tables as they were before it.
    Array<Map<String, Set<String>>> sources = writes.map(this::traceToFirstSources);
    writes.forEachWithIndex(
        (flow, i) -> {
          Write write = flow.write().get();
          Dataset target = Dataset.writtenBy(write);
          addEdges(statement, flow, target);
          store(target, sources.get(i), replacesAllRows(write));
        });
    LineageReport.assumedTables(lineage).forEach(table -> assumed.add(Dataset.table(table.name())));
  }

  void add(ScriptStatement statement, CatalogChange change) {
    Table table = change.table();
    Dataset dataset = Dataset.table(table.name());
    if (change instanceof CatalogChange.Renamed renamed) {
      Dataset target = Dataset.table(renamed.newName());
      Map<String, Set<String>> moved = new HashMap<>();
      table
          .columns()
          .forEach(
              column ->
                  moved.put(
                      column.name(),
                      move(
                          statement,
                          dataset,
                          column,
                          new Node(target, Option.some(column.name())))));
      store(target, moved, true);
      contents.remove(dataset);
    } else if (change instanceof CatalogChange.ColumnReplaced replaced) {
      for (String name : replaced.newName()) {
        store(
            dataset,
            Map.of(
                name,
                move(statement, dataset, replaced.column(), new Node(dataset, Option.some(name)))),
            false);
      }
      Option.of(contents.get(dataset)).forEach(held -> held.remove(replaced.column().name()));
    } else if (change instanceof CatalogChange.Loaded) {
      // Rows from outside make each column a first source, besides what the script has put in it.
      contents
          .getOrDefault(dataset, Map.of())
          .forEach((column, first) -> first.add(dataset.name() + "." + column));
    } else {
      contents.remove(dataset);
    }
  }

  /** Draws the edge of a column that goes on under another name, and gives its first sources. */
  private Set<String> move(
      ScriptStatement statement, Dataset dataset, TableColumn column, Node to) {
    addRead(dataset).putIfAbsent(column.name(), column.type());
    columnsOf(to.dataset()).put(to.column().get(), column.type());
    addEdge(statement, new Node(dataset, Option.some(column.name())), to, Role.IDENTITY);
    return heldIn(dataset, column.name());
  }

  private Set<String> heldIn(Dataset dataset, String column) {
    Map<String, Set<String>> held = contents.getOrDefault(dataset, Map.of());
    if (held.containsKey(column)) {
      return held.get(column);
    }
    // A column that was assumed only after a star had copied its table came along with that star.
    Set<String> copied = new TreeSet<>();
    for (String source : held.getOrDefault(OTHER_COLUMNS, Set.of())) {
      copied.add(
          source.endsWith(OTHER_COLUMNS)
              ? source.substring(0, source.length() - 1) + column
              : source);
    }
    return copied.isEmpty() ? Set.of(dataset.name() + "." + column) : copied;
  }

  boolean isAssumed(Dataset dataset) {
    return assumed.contains(dataset);
  }

  /** The datasets in the order of their first use, each with those of its columns that are used. */
  Map<Dataset, Map<String, DataType>> datasets() {
    return columns;
  }

  boolean isRead(Dataset dataset) {
    return read.contains(dataset);
  }

  boolean isWritten(Dataset dataset) {
    return firstSources.containsKey(dataset);
  }

  Collection<Edge> edges() {
    return edges;
  }

  /** The columns, sorted, that nothing earlier in the script wrote; none if it is not written. */
  Option<Set<String>> firstSourcesOf(Dataset dataset, String column) {
    return Option.of(firstSources.getOrDefault(dataset, Map.of()).get(column));
  }

  private static boolean hasLastingTarget(Dataflow flow) {
    return flow.write()
        .exists(
            write ->
                !(write instanceof CreateView create && create.view().name().catalog().isEmpty()));
  }

  private static boolean replacesAllRows(Write write) {
    if (write instanceof Delete delete) {
      return delete.condition().isTrue();
    }
    return write instanceof Insert insert
        ? insert.mode() == Insert.Mode.OVERWRITE && insert.staticPartition().isEmpty()
        : !(write instanceof TableWrite);
  }

  private Map<String, Set<String>> traceToFirstSources(Dataflow flow) {
    Map<String, Set<String>> traced = new LinkedHashMap<>();
    for (ColumnLineage column : flow.columns()) {
      Set<String> first = traced.computeIfAbsent(column.name(), name -> new TreeSet<>());
      for (ColumnOrigin source : column.sources()) {
        first.addAll(heldIn(Dataset.table(source.table().name()), source.column().name()));
      }
    }
    return traced;
  }

  private void store(Dataset target, Map<String, Set<String>> written, boolean replaces) {
    if (replaces) {
      contents.remove(target);
    }
    Map<String, Set<String>> stored = contents.computeIfAbsent(target, unseen -> new HashMap<>());
    written.forEach(
        (column, first) -> stored.computeIfAbsent(column, unseen -> new TreeSet<>()).addAll(first));
    Map<String, Set<String>> last = firstSources.computeIfAbsent(target, unseen -> new HashMap<>());
    stored.forEach((column, first) -> last.put(column, new TreeSet<>(first)));
  }

  private void addEdges(ScriptStatement statement, Dataflow flow, Dataset target) {
    flow.tables().forEach(table -> addRead(Dataset.table(table.name())));
    columnsOf(target);
    Set<Dataset> linked = new HashSet<>(Set.of(target));
    for (ColumnLineage column : flow.columns()) {
      columnsOf(target).put(column.name(), column.type());
      Node to = new Node(target, Option.some(column.name()));
      column.inputs().forEach(input -> linked.add(addEdge(statement, input, to)));
    }
    flow.rowInputs().forEach(input -> linked.add(addEdge(statement, input, Node.rowsOf(target))));
    for (Table table : flow.tables()) {
      Dataset counted = Dataset.table(table.name());
      if (!linked.contains(counted)) {
        addEdge(statement, Node.rowsOf(counted), Node.rowsOf(target), Role.JOIN);
      }
    }
  }

  private Dataset addEdge(ScriptStatement statement, LineageInput input, Node to) {
    Node from = Node.of(input.origin());
    TableColumn column = input.origin().column();
    addRead(from.dataset()).putIfAbsent(column.name(), column.type());
    addEdge(statement, from, to, input.role());
    return from.dataset();
  }

  private void addEdge(ScriptStatement statement, Node from, Node to, Role role) {
    edges.add(new Edge(from, to, role, statement.file(), statement.span().line()));
  }

  private Map<String, DataType> addRead(Dataset dataset) {
    read.add(dataset);
    return columnsOf(dataset);
  }

  private Map<String, DataType> columnsOf(Dataset dataset) {
    return columns.computeIfAbsent(dataset, unseen -> new LinkedHashMap<>());
  }
}
