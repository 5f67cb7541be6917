package dev.fixpoint.optimizer.join;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Orders inner joins without statistics: as written, except that cross products are avoided.
 *
 * <pre>
 * FROM a, b, c, d WHERE a.k = c.k AND c.j = b.j   →   ((a JOIN c) JOIN b) CROSS JOIN d
 * </pre>
 *
 * A <em>part</em> is an input, or a tree of inputs that have been joined. One round grows
 * <em>groups</em>, the connected components of the join graph. A group starts at the first free
 * part, here {@code a}, and repeatedly joins a part that a conjunct connects it with: {@code c},
 * then {@code b}. Equalities are preferred, and then the written order. The groups are the parts of
 * the next round. A round that joins nothing adds a cross product, here with {@code d}.
 */
final class ConnectedJoinOrder {
  /** A conjunct, and the parts that it reads. */
  private static final class Edge {
    final Expression conjunct;
    final List<Integer> parts = new ArrayList<>(2);
    int partsOutsideGroup;
    int group = -1;
    boolean isPlaced;

    Edge(Expression conjunct) {
      this.conjunct = conjunct;
    }
  }

  private final List<Expression> withinOnePart = new ArrayList<>();
  private List<LogicalPlan> parts;
  private List<Expression> unplaced;
  private int crossProducts;
  private boolean crossesEarly;

  ConnectedJoinOrder(List<LogicalPlan> inputs, List<Expression> conjuncts, Deadline deadline) {
    parts = inputs;
    unplaced = conjuncts;
    while (parts.size() > 1) {
      deadline.check();
      int before = parts.size();
      List<Edge> edges = edges();
      formGroups(edges);
      if (parts.size() == before) {
        cross(edges);
      }
    }
  }

  LogicalPlan plan() {
    return Filter.of(withinOnePart, parts.get(0));
  }

  int crossProducts() {
    return crossProducts;
  }

  /** Whether a cross product stands below a join with a condition. */
  boolean crossesEarly() {
    return crossesEarly;
  }

  private List<Edge> edges() {
    Map<Integer, Integer> partOfColumn = new HashMap<>();
    ColumnSet read = ColumnSet.referencedBy(Array.ofAll(unplaced));
    for (int part = 0; part < parts.size(); part++) {
      for (int id : parts.get(part).outputSet().intersect(read).ids()) {
        partOfColumn.put(id, part);
      }
    }
    List<Edge> edges = new ArrayList<>(unplaced.size());
    for (Expression conjunct : unplaced) {
      Edge edge = new Edge(conjunct);
      for (int id : conjunct.references().ids()) {
        Integer part = partOfColumn.get(id);
        if (part != null && !edge.parts.contains(part)) {
          edge.parts.add(part);
        }
      }
      if (edge.parts.size() > 1) {
        edges.add(edge);
      } else {
        withinOnePart.add(conjunct);
      }
    }
    return edges;
  }

  private void formGroups(List<Edge> edges) {
    List<List<Edge>> edgesOfPart = new ArrayList<>(parts.size());
    for (int part = 0; part < parts.size(); part++) {
      edgesOfPart.add(new ArrayList<>());
    }
    for (Edge edge : edges) {
      edge.parts.forEach(part -> edgesOfPart.get(part).add(edge));
    }
    int[] groupOfPart = new int[parts.size()];
    Arrays.fill(groupOfPart, -1);
    List<LogicalPlan> groups = new ArrayList<>();
    for (int part = 0; part < parts.size(); part++) {
      if (groupOfPart[part] < 0) {
        groups.add(growGroup(part, groupOfPart, edgesOfPart));
      }
    }
    parts = groups;
    unplaced = new ArrayList<>();
    for (Edge edge : edges) {
      if (!edge.isPlaced) {
        unplaced.add(edge.conjunct);
      }
    }
  }

  /**
   * A group's number is that of its first part. The queue holds parts' numbers, raised by the count
   * of parts where the connection is not an equality, so that those come last.
   */
  private LogicalPlan growGroup(int first, int[] groupOfPart, List<List<Edge>> edgesOfPart) {
    PriorityQueue<Integer> candidates = new PriorityQueue<>(List.of(first));
    LogicalPlan group = parts.get(first);
    while (!candidates.isEmpty()) {
      int part = candidates.remove() % parts.size();
      if (groupOfPart[part] < 0) {
        groupOfPart[part] = first;
        List<Expression> condition = new ArrayList<>();
        for (Edge edge : edgesOfPart.get(part)) {
          edge.partsOutsideGroup =
              (edge.group == first ? edge.partsOutsideGroup : edge.parts.size()) - 1;
          edge.group = first;
          if (edge.partsOutsideGroup == 0) {
            edge.isPlaced = true;
            condition.add(edge.conjunct);
          } else if (edge.partsOutsideGroup == 1) {
            offerLastPart(edge, groupOfPart, candidates);
          }
        }
        group =
            part == first
                ? group
                : new Join(JoinType.INNER, group, parts.get(part), And.of(condition));
      }
    }
    return group;
  }

  private void offerLastPart(Edge edge, int[] groupOfPart, PriorityQueue<Integer> candidates) {
    boolean isEquality =
        edge.conjunct.is(Operator.EQUAL) || edge.conjunct.is(Operator.NULL_SAFE_EQUAL);
    for (int part : edge.parts) {
      if (groupOfPart[part] < 0) {
        candidates.add(isEquality ? part : part + parts.size());
      }
    }
  }

  /**
   * No conjunct connects just two parts. Crosses all but one of those that the first conjunct
   * reads, or all the parts if no conjunct is left.
   */
  private void cross(List<Edge> edges) {
    BitSet crossed = new BitSet();
    if (edges.isEmpty()) {
      crossed.set(0, parts.size());
    } else {
      edges.get(0).parts.forEach(crossed::set);
      crossed.clear(crossed.length() - 1);
      crossesEarly = true;
    }
    int first = crossed.nextSetBit(0);
    List<LogicalPlan> remaining = new ArrayList<>();
    for (int part = 0; part < parts.size(); part++) {
      if (part == first || !crossed.get(part)) {
        remaining.add(parts.get(part));
      } else {
        remaining.set(
            first, new Join(JoinType.INNER, remaining.get(first), parts.get(part), Literal.TRUE));
        crossProducts++;
      }
    }
    parts = remaining;
  }
}
