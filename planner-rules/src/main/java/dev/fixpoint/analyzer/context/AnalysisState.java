package dev.fixpoint.analyzer.context;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Values;
import dev.fixpoint.settings.Settings;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.function.Supplier;

/** One analysis in progress. It belongs to one thread at a time. */
public abstract class AnalysisState {
  /** A short query can have a huge plan: each of many steps may hand on each of many columns. */
  private static final int MOST_NODES = 20_000_000;

  private final Settings plannersSettings;
  private AnalyzerSettings settings;
  private final QueryContext context;
  private final ColumnIds ids;
  private final boolean describing;
  private final Faults faults = new Faults();
  private final Notes notes = new Notes();
  private final Namespaces namespaces = new Namespaces();
  private final InlinedFunctions inlined = new InlinedFunctions();
  private final ExpandedViews views = new ExpandedViews();
  private final Usage usage = new Usage();
  private final AccessCheck access;
  private final CatalogLookup catalogs;
  private final ExpansionBudget expansion;

  /** When describing, a parameter needs no value. */
  protected AnalysisState(
      AnalyzerSettings settings, QueryContext context, ColumnIds ids, boolean describing) {
    this.settings = context.settings().map(settings::under).getOrElse(settings);
    this.plannersSettings = settings.coercion().settings();
    this.context = context;
    this.ids = ids;
    this.describing = describing;
    this.access = new AccessCheck(settings.accessControl(), context.user(), usage, notes);
    this.catalogs = new CatalogLookup(this.settings, context);
    this.expansion = new ExpansionBudget(settings.limits(), ids, context.deadline());
  }

  /** Resolves a plan by all the analyzer's rules. Faults are reported, not thrown. */
  public abstract LogicalPlan resolve(LogicalPlan plan, QueryScope scope);

  /** Resolves a whole query or the text of a view, on a stack that is deep enough for it. */
  public abstract LogicalPlan resolveText(LogicalPlan query, QueryScope scope);

  /** Whether the query holds plans that were resolved before, whose ids may clash. */
  public abstract boolean hasResolvedParts();

  public final AnalyzerSettings settings() {
    return settings;
  }

  /** Analyzes the text of a view or a function under the settings that it was made with. */
  public final <T> T under(Option<Settings> stored, Supplier<T> analysis) {
    AnalyzerSettings outside = settings;
    settings = stored.map(outside::under).getOrElse(outside);
    try {
      return analysis.get();
    } finally {
      settings = outside;
    }
  }

  /**
   * Analyzes part of a policy. It has the planner's settings, so that no SET changes what it means.
   */
  public final <T> T asPolicy(Supplier<T> analysis) {
    return under(Option.some(plannersSettings), () -> access.asPolicy(() -> views.apart(analysis)));
  }

  public final Coercion coercion() {
    return settings.coercion();
  }

  public final boolean caseSensitive() {
    return settings.caseSensitive();
  }

  public final QueryContext context() {
    return context;
  }

  public final ColumnIds ids() {
    return ids;
  }

  public final boolean isDescribing() {
    return describing;
  }

  public final Faults faults() {
    return faults;
  }

  public final Notes notes() {
    return notes;
  }

  public final ExpandedViews views() {
    return views;
  }

  public final InlinedFunctions inlined() {
    return inlined;
  }

  public final Usage usage() {
    return usage;
  }

  public final AccessCheck access() {
    return access;
  }

  public final CatalogLookup catalogs() {
    return catalogs;
  }

  public final ExpansionBudget expansion() {
    return expansion;
  }

  public final Namespace namespaceOf(LogicalPlan plan) {
    return namespaces.of(plan);
  }

  /** Gives a resolved plan's columns their names, and returns the plan. */
  public final LogicalPlan expose(LogicalPlan plan, Namespace namespace) {
    requireModestWidth(namespace.width());
    requireModestSize(plan.size());
    expansion.spend(0);
    namespaces.put(plan, namespace);
    return plan;
  }

  /** Fails if a row, or the stars among a call's arguments, have too many columns. */
  public final void requireModestWidth(long columns) {
    if (columns > settings.limits().columns()) {
      throw SqlException.limitExceeded(
          "a row has more than " + settings.limits().columns() + " columns");
    }
  }

  /** Fails if a plan has more nodes than can be walked in good time. */
  public static void requireModestSize(long nodes) {
    if (nodes > MOST_NODES) {
      throw SqlException.limitExceeded("the query expands to more than " + MOST_NODES + " nodes");
    }
  }

  /** Stands in for a plan that failed, so that analysis can go on. */
  public final LogicalPlan failedPlan() {
    return expose(Values.empty(Array.empty()), Namespace.unknown());
  }

  /** A plan as a whole query gives it: without its hidden columns, and with the others read. */
  public final LogicalPlan asQuery(LogicalPlan plan) {
    Namespace namespace = namespaceOf(plan);
    if (namespace.width() == 0) {
      return plan;
    }
    Array<Entry> visible = namespace.visible();
    Array<Column> columns = visible.map(Entry::column);
    columns.forEach(usage::read);
    return visible.size() == namespace.width()
        ? plan
        : expose(new Project(columns, plan), Namespace.of(visible, namespace.isIncomplete()));
  }
}
