package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.AssumedColumns;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.context.Suggestions;
import dev.fixpoint.analyzer.expression.ImpliedCalls;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.MergedNamespace;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedJoin;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns USING and NATURAL into a plain join under a Project that has each key once, and first.
 *
 * <pre>
 * l FULL JOIN r USING (k)  →  Project([coalesce(l.k, r.k) AS k, …], Join(FULL, l.k = r.k, l, r))
 * </pre>
 *
 * The keys that were merged away follow as hidden columns, so {@code r.k} still resolves. A chain
 * of such joins gets one Project, at its top, since one for each join would be quadratic in size.
 */
public final class ResolveNaturalAndUsingJoin extends AnalyzerRule<UnresolvedJoin> {
  private record Key(Entry left, Entry right) {
    MergedNamespace.Key shownAs(Entry merged) {
      return new MergedNamespace.Key(left, right, merged);
    }
  }

  public ResolveNaturalAndUsingJoin() {
    super(UnresolvedJoin.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedJoin join, QueryScope scope, AnalysisState state) {
    Namespace left = state.namespaceOf(join.left());
    Namespace right = state.namespaceOf(join.right());
    if (left.isIncomplete() || right.isIncomplete()) {
      return state.failedPlan();
    }
    Array<Key> keys =
        join.isNatural()
            ? commonKeys(left, right, state)
            : usingKeys(join, left, right, scope, state);
    if (keys.exists(
        key -> Faults.hasFailed(key.left().column()) || Faults.hasFailed(key.right().column()))) {
      return state.failedPlan();
    }
    Expression condition = And.of(keys.map(key -> call("=", key, state)));
    LogicalPlan plain =
        join.isLateral()
            ? new LateralJoin(join.type(), join.left(), join.right(), condition)
            : new Join(join.type(), join.left(), join.right(), condition);

    if (join.type() == JoinType.FULL) {
      Array<Alias> merged =
          keys.map(key -> state.ids().alias(call("coalesce", key, state), key.left().name()));
      Array<MergedNamespace.Key> computed =
          keys.zipWith(merged, (key, alias) -> key.shownAs(Entry.unqualified(alias.column())));
      // Its Project has all the columns anyway, so the next join need not go through this one.
      Namespace names = Namespace.of(new MergedNamespace(left, right, true, computed).entries());
      return project(merged, plain, names, state);
    }
    Namespace both =
        new MergedNamespace(
            left,
            right,
            join.type().outputsRight(),
            keys.map(key -> key.shownAs(join.type() == JoinType.RIGHT ? key.right() : key.left())));
    return scope.isLeftOfUsing()
        ? state.expose(plain, both)
        : project(Array.empty(), plain, both, state);
  }

  /** Puts the visible columns first. Those that are computed lead them. */
  private static LogicalPlan project(
      Array<Alias> computed, LogicalPlan join, Namespace names, AnalysisState state) {
    Array<Entry> entries = names.entries();
    Array<NamedExpression> handedOn =
        entries
            .reject(Entry::hidden)
            .drop(computed.size())
            .appendAll(entries.filter(Entry::hidden))
            .map(Entry::column);
    return state.expose(new Project(handedOn.prependAll(computed), join), names);
  }

  /**
   * In the left side's order. The search starts from the right, since the left may be a long chain.
   */
  private static Array<Key> commonKeys(Namespace left, Namespace right, AnalysisState state) {
    Map<Entry, Key> byLeft = new HashMap<>();
    for (Entry entry : right.visible()) {
      Array<String> name = Array.of(entry.name());
      if (left.find(name, state.caseSensitive()) != null) {
        Key key = key(new UnresolvedAttribute(name, Span.NONE), left, right, state);
        byLeft.put(key.left(), key);
      }
    }
    return left.inOrder(byLeft.keySet()).map(byLeft::get);
  }

  /** After a fault all common names are keys, so that the one which was meant is not ambiguous. */
  private static Array<Key> usingKeys(
      UnresolvedJoin join, Namespace left, Namespace right, QueryScope scope, AnalysisState state) {
    List<Key> keys = new ArrayList<>();
    for (UnresolvedAttribute name : join.using()) {
      try {
        keys.add(key(name, left, right, state));
      } catch (SqlException e) {
        state.faults().report(e, name.span(), scope);
      }
    }
    if (Set.copyOf(keys).size() < keys.size()) {
      throw SqlException.unsupported("a column that USING names twice");
    }
    return keys.size() == join.using().size()
        ? Array.ofAll(keys)
        : commonKeys(left, right, state)
            .filter(key -> key.left().column().type().equals(key.right().column().type()));
  }

  private static Key key(
      UnresolvedAttribute name, Namespace left, Namespace right, AnalysisState state) {
    return new Key(find(name, left, "left", state), find(name, right, "right", state));
  }

  private static Entry find(
      UnresolvedAttribute name, Namespace side, String which, AnalysisState state) {
    Namespace.Match match = side.find(name.nameParts(), state.caseSensitive());
    if (match == null) {
      AssumedColumns.request(side, name.nameParts(), state);
      Array<Entry> closest =
          Suggestions.closest(
              name.nameParts().last(),
              side.visible(),
              Entry::name,
              entry -> state.access().mayReveal(entry.column()));
      String message =
          "the " + which + " side of the join has no column `" + name.nameParts().last() + "`";
      throw new SqlException(
          new Diagnostic("UNRESOLVED_USING_COLUMN_FOR_JOIN", message, name.span())
              .withSuggestions(closest.map(Entry::name)));
    }
    Entry entry = match.candidates().get(0);
    state.usage().read(entry.column());
    return entry;
  }

  private static Expression call(String function, Key key, AnalysisState state) {
    return ImpliedCalls.bind(
        function, Array.of(key.left().column(), key.right().column()), QueryScope.ROOT, state);
  }
}
