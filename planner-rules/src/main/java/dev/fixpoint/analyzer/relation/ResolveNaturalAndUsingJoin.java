package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.context.Suggestions;
import dev.fixpoint.analyzer.expression.Operators;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.ColumnSet;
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
import java.util.List;
import java.util.Set;

/**
 * Turns USING and NATURAL into a plain join under a Project that has each key once, and first.
 *
 * <pre>
 * l FULL JOIN r USING (k)  →  Project([coalesce(l.k, r.k) AS k, …], Join(FULL, l.k = r.k, l, r))
 * </pre>
 *
 * The keys that were merged away follow as hidden columns, so {@code r.k} still resolves.
 */
public final class ResolveNaturalAndUsingJoin extends AnalyzerRule<UnresolvedJoin> {
  private record Key(Entry left, Entry right) {}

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

    List<NamedExpression> items = new ArrayList<>();
    List<Entry> visible = new ArrayList<>();
    ColumnSet.Builder merged = ColumnSet.builder();
    for (Key key : keys) {
      Entry side = join.type() == JoinType.RIGHT ? key.right() : key.left();
      items.add(
          join.type() == JoinType.FULL
              ? state.ids().alias(call("coalesce", key, state), side.name())
              : side.column());
      visible.add(
          join.type() == JoinType.FULL
              ? Entry.unqualified(items.get(items.size() - 1).column())
              : side);
      merged.add(key.left().column()).add(key.right().column());
    }
    ColumnSet shown = ColumnSet.of(Array.ofAll(items));
    List<Entry> hidden = new ArrayList<>();
    for (Entry entry :
        join.type().outputsRight() ? left.followedBy(right).entries() : left.entries()) {
      if (entry.hidden() || (merged.contains(entry.column()) && !shown.contains(entry.column()))) {
        hidden.add(entry.hidden() ? entry : entry.asHidden());
      } else if (!shown.contains(entry.column()) && !repeatsKey(entry, keys)) {
        visible.add(entry);
        items.add(entry.column());
      }
    }
    hidden.forEach(entry -> items.add(entry.column()));
    // The hidden keys come first among the names, as they do in `r.*`.
    return state.expose(
        new Project(Array.ofAll(items), plain),
        Namespace.of(Array.ofAll(hidden).appendAll(visible)));
  }

  /** In {@code (SELECT k, k FROM t) JOIN u USING (k)}, both copies are the key. */
  private static boolean repeatsKey(Entry entry, Array<Key> keys) {
    return entry.repeated()
        && keys.exists(
            key ->
                key.left().name().equals(entry.name()) || key.right().name().equals(entry.name()));
  }

  private static Array<Key> commonKeys(Namespace left, Namespace right, AnalysisState state) {
    return left.visible()
        .map(entry -> Array.of(entry.name()))
        .filter(name -> right.find(name, state.caseSensitive()) != null)
        .map(name -> key(new UnresolvedAttribute(name, Span.NONE), left, right, state))
        .distinct();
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
      Array<Entry> closest =
          Suggestions.closest(
              name.nameParts().last(),
              side.visible(),
              Entry::name,
              entry -> state.usage().mayReveal(entry.column()));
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
    return Operators.bind(
        function, Array.of(key.left().column(), key.right().column()), QueryScope.ROOT, state);
  }
}
