package dev.fixpoint.testkit.guide;

import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Describes a change by the outlines of the nodes and expressions that it removes and adds. Two
 * changes with the same features are of one kind. So {@code sum(a) + sum(a)} is of one kind with
 * {@code sum(b) + sum(b)}, whatever else their plans hold, and {@code sum(a) + sum(b)} of another.
 */
public final class ChangeFeatures {
  private static final int DEPTH = 2;

  private ChangeFeatures() {}

  public static Set<String> of(LogicalPlan before, LogicalPlan after) {
    Set<String> features = new LinkedHashSet<>();
    addMissing("-", before, after, features);
    addMissing("+", after, before, features);
    return features;
  }

  private static void addMissing(
      String sign, LogicalPlan plan, LogicalPlan other, Set<String> features) {
    Set<Object> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    for (LogicalPlan node : PlanTables.nodes(other)) {
      kept.add(node);
      node.expressions().forEach(root -> root.forEach(kept::add));
    }
    for (LogicalPlan node : PlanTables.nodes(plan).reject(kept::contains)) {
      // The nodes above a change are rebuilt too, and say nothing about it.
      if (node.children().exists(kept::contains)
          || !node.expressions().forAll(kept::contains)
          || node.children().isEmpty()) {
        features.add(
            sign
                + outline(node)
                + node.children().map(ChangeFeatures::outline).mkString("(", ",", ")"));
      }
      for (Expression root : node.expressions()) {
        root.walk(
            part -> {
              if (!kept.contains(part) && !(part instanceof Alias)) {
                features.add(sign + outline(part, DEPTH, new ArrayList<>()));
              }
              return !kept.contains(part) && !hasEqualOperands(part);
            });
      }
    }
  }

  private static String outline(LogicalPlan node) {
    if (node instanceof JoinPlan join) {
      return node.kind() + join.type();
    } else if (node instanceof Limit limit) {
      return "Limit" + magnitude((double) limit.count()) + (limit.offset() == 0 ? "" : "Offset");
    } else if (node instanceof Aggregate aggregate) {
      return "Aggregate"
          + Math.min(aggregate.keys().size(), 2)
          + Math.min(aggregate.aggregates().size(), 2);
    }
    return node.kind();
  }

  /** Columns are numbered as they come, so the outline shows which are the same. */
  private static String outline(Expression part, int depth, List<Column> columns) {
    if (part instanceof Column column) {
      if (!columns.contains(column)) {
        columns.add(column);
      }
      return column.type().kind() + "#" + columns.indexOf(column);
    } else if (part instanceof Literal literal) {
      return literal.value() instanceof Number number
          ? magnitude(number.doubleValue())
          : literal.isNull() ? "null" : "constant";
    } else if (part instanceof Cast cast) {
      return cast.type().kind() + ":" + outline(cast.child(), depth, columns);
    }
    String name =
        part instanceof RoutineCall call ? call.id().name() : part.getClass().getSimpleName();
    if (hasEqualOperands(part)) {
      return name + "(twice " + part.children().head().type().kind() + ")";
    }
    return depth == 0
        ? name
        : name
            + part.children()
                .take(3)
                .map(child -> outline(child, depth - 1, columns))
                .mkString("(", ",", ")");
  }

  /** Most wrong rules are right for {@code x = x}, so what x is makes no new kind. */
  private static boolean hasEqualOperands(Expression part) {
    return part instanceof Call
        && part.children().size() == 2
        && part.children().head().equals(part.children().last());
  }

  private static String magnitude(double number) {
    return number < 0
        ? "negative"
        : number == 0 ? "0" : number <= 1 ? "1" : number <= 3 ? "few" : "many";
  }
}
