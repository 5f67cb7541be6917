package dev.fixpoint.analyzer.context;

import dev.fixpoint.catalog.View;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.With;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The views that one query has analyzed, so that each is analyzed once however often it is used.
 */
public final class ExpandedViews {
  private IdentityHashMap<View, LogicalPlan> templates = new IdentityHashMap<>();
  private final List<With> shared = new ArrayList<>();
  private Set<View> begun = new HashSet<>();

  /** Runs an analysis that shares no view's plan with the rest, since it has other rights. */
  public <T> T apart(Supplier<T> analysis) {
    IdentityHashMap<View, LogicalPlan> outerTemplates = templates;
    Set<View> outerBegun = begun;
    templates = new IdentityHashMap<>();
    begun = new HashSet<>();
    try {
      return analysis.get();
    } finally {
      templates = outerTemplates;
      begun = outerBegun;
    }
  }

  /** Whether the view's text is analyzed for the first time, and so cannot be inside itself. */
  public boolean begin(View view) {
    return begun.add(view);
  }

  /** What a view's first use stood for; later uses are copies of it. */
  public @Nullable LogicalPlan templateOf(View view) {
    return templates.get(view);
  }

  public void remember(View view, LogicalPlan template) {
    templates.put(view, template);
  }

  /** Makes a view's plan a CTE of the whole query, and returns a use of it. */
  public LogicalPlan share(View view, LogicalPlan plan, ColumnIds ids) {
    CteRef use =
        new CteRef(
            ids.nextId(), view.name().name(), plan.output().map(ids::freshLike), plan.output());
    shared.add(new With(use.cteId(), use.name(), plan, use));
    return use;
  }

  public boolean hasShared() {
    return !shared.isEmpty();
  }

  /** The query under the definitions of its shared views. */
  public LogicalPlan defineSharedFor(LogicalPlan query) {
    LogicalPlan plan = query;
    for (int i = shared.size() - 1; i >= 0; i--) {
      plan = shared.get(i).with(shared.get(i).definition(), plan);
    }
    return plan;
  }
}
