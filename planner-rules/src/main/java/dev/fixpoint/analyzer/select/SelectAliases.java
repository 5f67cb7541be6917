package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Computes the aliases of a select list ahead of the parts that use them. */
final class SelectAliases {
  private SelectAliases() {}

  /** The columns that need a window function or a generator which is not a node yet. */
  static ColumnSet computedLate(SelectParts parts) {
    return withDependents(parts.generatedColumns(), parts);
  }

  /** The columns that need a window function. A generator waits for those before it. */
  static ColumnSet needingWindows(SelectParts parts) {
    ColumnSet late = withDependents(ColumnSet.EMPTY, parts);
    boolean waits = false;
    for (int i = 0; i < parts.generators().size(); i++) {
      Expression generator = parts.generators().get(i);
      waits |= generator.contains(Trait.WINDOW_CALL) || generator.references().intersects(late);
      late =
          waits ? withDependents(late.union(ColumnSet.of(parts.generated().get(i))), parts) : late;
    }
    return late;
  }

  private static ColumnSet withDependents(ColumnSet columns, SelectParts parts) {
    ColumnSet late = columns;
    if (late.isEmpty() && !SelectParts.anyContains(parts.items(), Trait.WINDOW_CALL)) {
      return late;
    }
    for (NamedExpression item : parts.items()) {
      if (item instanceof Alias
          && (item.contains(Trait.WINDOW_CALL) || item.references().intersects(late))) {
        late = late.with(item.column());
      }
    }
    return late;
  }

  /** The columns that the aliases among the items define. */
  static ColumnSet definedBy(Array<NamedExpression> items) {
    ColumnSet.Builder defined = ColumnSet.builder();
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof Alias alias) {
        defined.add(alias.column());
      }
    }
    return defined.build();
  }

  /**
   * Moves the wanted aliases, and those that they use, into Projects below the SELECT: one for each
   * level of their dependence on each other. So each is computed once, even if it is random.
   */
  static BoundSelect compute(ColumnSet wanted, BoundSelect select) {
    Array<NamedExpression> items = select.remaining().items();
    ColumnSet defined = definedBy(items);
    if (!wanted.intersects(defined)) {
      return select;
    }
    ColumnSet computed = withWhatTheyUse(wanted, items).intersect(defined);
    LogicalPlan input = select.input();
    List<List<NamedExpression>> levels =
        inLevels(items.filter(item -> computed.contains(item.column())));
    AnalysisState.requireModestSize(levels.size() * (input.output().size() + computed.size() / 2L));
    for (List<NamedExpression> level : levels) {
      input = new Project(Array.<NamedExpression>narrow(input.output()).appendAll(level), input);
    }
    return select.above(
        input,
        select
            .remaining()
            .withItems(items.map(item -> computed.contains(item.column()) ? item.column() : item)));
  }

  private static ColumnSet withWhatTheyUse(ColumnSet wanted, Array<NamedExpression> items) {
    ColumnSet.Builder needed = ColumnSet.builder().addAll(wanted);
    for (int i = items.size() - 1; i >= 0; i--) {
      if (needed.contains(items.get(i).column())) {
        items.get(i).addReferencesTo(needed);
      }
    }
    return needed.build();
  }

  /** An alias can use only those before it, and comes one level after the last of them. */
  private static List<List<NamedExpression>> inLevels(Array<NamedExpression> aliases) {
    List<List<NamedExpression>> levels = new ArrayList<>();
    Map<Integer, Integer> levelOf = new HashMap<>();
    for (NamedExpression alias : aliases) {
      int level = 0;
      for (int id : alias.references().ids()) {
        level = Math.max(level, levelOf.getOrDefault(id, -1) + 1);
      }
      if (level == levels.size()) {
        levels.add(new ArrayList<>());
      }
      levels.get(level).add(alias);
      levelOf.put(alias.column().id(), level);
    }
    return levels;
  }
}
