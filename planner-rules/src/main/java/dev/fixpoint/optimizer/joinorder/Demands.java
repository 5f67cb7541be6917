package dev.fixpoint.optimizer.joinorder;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.facts.Nulls;
import dev.fixpoint.optimizer.joingraph.EqualColumns;
import dev.fixpoint.optimizer.joingraph.JoinGraph;
import dev.fixpoint.optimizer.joingraph.JoinInput;
import dev.fixpoint.optimizer.joingraph.Requirement;
import dev.fixpoint.optimizer.regroup.Decomposition;
import dev.fixpoint.optimizer.regroup.Measure;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the node above a join graph needs of its rows, and so what each step must keep. */
final class Demands {
  /**
   * What is read after some inputs have been joined.
   *
   * @param owners the inputs of the columns
   * @param classes of each of these, one column is read
   */
  record Carried(List<Column> columns, long owners, List<EqualColumns> classes) {}

  /** A measure, with the inputs that its value and its filter read. */
  record Placed(
      Measure measure,
      long ofValue,
      long ofFilter,
      Array<Column> valueColumns,
      Array<Column> filterColumns) {}

  private final JoinGraph graph;
  private final boolean allowsGrouping;
  private final Array<Column> read;
  private final Array<Placed> measures;

  /** The inputs that the node above reads. */
  private final long readAbove;

  private Demands(
      JoinGraph graph, boolean allowsGrouping, Array<Expression> read, Array<Measure> measures) {
    this.graph = graph;
    this.allowsGrouping = allowsGrouping;
    this.read = read.flatMap(graph::columnsOf).distinct();
    this.measures =
        measures.map(
            measure ->
                new Placed(
                    measure,
                    graph.inputsOf(measure.value()),
                    graph.inputsOf(measure.filter()),
                    graph.columnsOf(measure.value()),
                    graph.columnsOf(measure.filter())));
    this.readAbove =
        this.measures.foldLeft(
            read.foldLeft(0L, (all, value) -> all | graph.inputsOf(value)),
            (all, placed) -> all | placed.ofValue() | placed.ofFilter());
  }

  static Demands everyRow(JoinGraph graph) {
    return new Demands(graph, false, Array.empty(), Array.empty());
  }

  /** Each distinct combination of these values, however often. */
  static Demands distinct(JoinGraph graph, Array<Expression> values) {
    return new Demands(graph, true, values, Array.empty());
  }

  static Demands of(JoinGraph graph, Decomposition aggregate) {
    return new Demands(graph, true, aggregate.kept(), aggregate.measures());
  }

  boolean allowsGrouping() {
    return allowsGrouping;
  }

  boolean countsDuplicates() {
    return !allowsGrouping || measures.exists(placed -> placed.measure().countsDuplicates());
  }

  Array<Placed> measures() {
    return measures;
  }

  /**
   * Whether a grouping of these inputs computes a measure. Its value then meets rows that later
   * joins drop, so it must not be able to fail. Below a left join it must ignore the padded rows.
   */
  boolean isComputedBy(Placed placed, long inputs) {
    Measure measure = placed.measure();
    boolean filters = appliesFilter(placed, inputs);
    if (measure.value().canFail()
        || (placed.ofValue() & ~inputs) != 0
        || (placed.ofValue() == 0 && (placed.ofFilter() == 0 || !filters))) {
      return false;
    }
    JoinInput lone =
        Long.bitCount(inputs) == 1 ? graph.inputs().get(Long.numberOfTrailingZeros(inputs)) : null;
    return lone == null
        || lone.join() == null
        || Nulls.isNullWhen(measure.value(), lone.plan().outputSet())
        || (filters && Nulls.rejects(measure.filter(), lone.plan().outputSet()));
  }

  /** Whether a grouping of these inputs that computes a measure also applies its filter. */
  boolean appliesFilter(Placed placed, long inputs) {
    return (placed.ofFilter() & ~inputs) == 0 && !placed.measure().filter().canFail();
  }

  /** The keys of a grouping of a candidate; null if one of them cannot be grouped by. */
  @Nullable List<Column> groupingKeys(Candidate candidate, Carried needed) {
    List<Column> keys = new ArrayList<>(needed.columns());
    for (EqualColumns equal : needed.classes()) {
      Column key = equal.in(candidate.visible());
      if (!keys.contains(key)) {
        keys.add(key);
      }
    }
    for (Column key : keys) {
      if (!Decomposition.canGroupBy(key)) {
        return null;
      }
    }
    return keys;
  }

  /** Whether nothing reads the right candidate's columns once it is joined to the left. */
  boolean onlyFilters(Candidate left, Candidate right, Subproblem joined) {
    if ((readAbove & right.inputs()) != 0) {
      return false;
    }
    Carried needed = joined.carried(this);
    boolean isUnread = (needed.owners() & right.inputs()) == 0;
    for (int i = 0; isUnread && i < needed.classes().size(); i++) {
      isUnread = (needed.classes().get(i).inputs() & left.visible()) != 0;
    }
    return isUnread;
  }

  Carried carriedBy(long inputs) {
    Carrying carried = new Carrying(inputs);
    carried.addColumns(read);
    for (EqualColumns equal : graph.classes()) {
      if ((equal.inputs() & ~inputs) != 0) {
        carried.addClass(equal);
      }
    }
    for (JoinGraph.Condition condition : graph.conditions()) {
      if (!condition.requirement().isMetBy(inputs) || isLoneDependent(inputs)) {
        carried.add(condition.requirement());
      }
    }
    for (JoinInput input : graph.inputs()) {
      if (input.join() != null && ((input.bit() & inputs) == 0 || input.bit() == inputs)) {
        carried.add(graph.requirementOf(input));
      }
    }
    for (int i = 0; i < measures.size(); i++) {
      Placed placed = measures.get(i);
      if (((placed.ofValue() | placed.ofFilter()) & inputs) != 0) {
        boolean isComputed = isComputedBy(placed, inputs);
        if (!isComputed) {
          carried.addColumns(placed.valueColumns());
        }
        if (!isComputed || !appliesFilter(placed, inputs)) {
          carried.addColumns(placed.filterColumns());
        }
      }
    }
    return new Carried(carried.columns, carried.owners, carried.classes);
  }

  /** Collects what some inputs supply of all that is read later. */
  private final class Carrying {
    private final long inputs;
    private final List<Column> columns = new ArrayList<>();
    private final ColumnSet.Builder seen = ColumnSet.builder();
    private final List<EqualColumns> classes = new ArrayList<>();
    private long owners;

    Carrying(long inputs) {
      this.inputs = inputs;
    }

    void add(Requirement requirement) {
      addColumns(requirement.columns());
      requirement.classes().forEach(this::addClass);
    }

    void addColumns(Array<Column> wanted) {
      for (int i = 0; i < wanted.size(); i++) {
        Column column = wanted.get(i);
        long owner = graph.ownerOf(column.id()) & inputs;
        if (owner != 0 && !seen.contains(column)) {
          seen.add(column);
          owners |= owner;
          columns.add(column);
        }
      }
    }

    void addClass(EqualColumns equal) {
      if ((equal.inputs() & inputs) != 0) {
        classes.add(equal);
      }
    }
  }

  private boolean isLoneDependent(long inputs) {
    return Long.bitCount(inputs) == 1
        && graph.inputs().get(Long.numberOfTrailingZeros(inputs)).join() != null;
  }
}
