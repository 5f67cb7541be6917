package dev.fixpoint.analyzer.scope;

import dev.fixpoint.analysis.Field;
import dev.fixpoint.analysis.Scope;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Column;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import org.jspecify.annotations.Nullable;

/** The immutable scope that the analyzer hands down the tree. */
public final class QueryScope implements Scope {
  /** Takes an aggregate that a subquery computes over only this scope's columns. */
  @FunctionalInterface
  public interface AggregateOwner {
    /** The column that will hold the aggregate's value. */
    Column adopt(AggregateCall aggregate);
  }

  private static final Namespace NO_COLUMNS = Namespace.of(Array.empty());

  public static final QueryScope ROOT =
      new QueryScope(NO_COLUMNS, NO_COLUMNS, null, null, NamedQueries.NONE, null);

  private final Namespace row;
  private final Namespace aliases;
  private final @Nullable AggregateOwner aggregateOwner;
  private final @Nullable QueryScope outer;
  private final NamedQueries namedQueries;
  private final @Nullable ViewFrame view;
  private final boolean leftOfUsing;

  private QueryScope(
      Namespace row,
      Namespace aliases,
      @Nullable AggregateOwner aggregateOwner,
      @Nullable QueryScope outer,
      NamedQueries namedQueries,
      @Nullable ViewFrame view) {
    this.row = row;
    this.aliases = aliases;
    this.aggregateOwner = aggregateOwner;
    this.outer = outer;
    this.namedQueries = namedQueries;
    this.view = view;
    this.leftOfUsing = false;
  }

  private QueryScope(QueryScope scope, boolean leftOfUsing) {
    this.row = scope.row;
    this.aliases = scope.aliases;
    this.aggregateOwner = scope.aggregateOwner;
    this.outer = scope.outer;
    this.namedQueries = scope.namedQueries;
    this.view = scope.view;
    this.leftOfUsing = leftOfUsing;
  }

  public QueryScope withLeftOfUsing(boolean isLeft) {
    return isLeft == leftOfUsing ? this : new QueryScope(this, isLeft);
  }

  /** Whether the node is the left input of a join with USING or NATURAL. */
  public boolean isLeftOfUsing() {
    return leftOfUsing;
  }

  /** The scope of a clause over these input columns. */
  public QueryScope withRow(Namespace input) {
    return new QueryScope(input, NO_COLUMNS, null, outer, namedQueries, view);
  }

  /** The scope of a clause that also sees the select list. */
  public QueryScope withAliases(Namespace selected) {
    return new QueryScope(row, selected, aggregateOwner, outer, namedQueries, view);
  }

  public QueryScope withAggregateOwner(AggregateOwner owner) {
    return new QueryScope(row, aliases, owner, outer, namedQueries, view);
  }

  public QueryScope withNamedQuery(NamedQuery query) {
    return new QueryScope(row, aliases, aggregateOwner, outer, namedQueries.with(query), view);
  }

  /** The scope of a subquery of this one's clause. */
  public QueryScope forSubquery() {
    return new QueryScope(NO_COLUMNS, NO_COLUMNS, null, this, namedQueries, view);
  }

  /** The scope of a view's text, which sees nothing of the query that uses it. */
  public QueryScope forView(View used, Span use) {
    return forText(used, false, use);
  }

  /** The scope of a SQL function's text, which sees nothing of its caller. */
  public QueryScope forFunction(StoredFunction called, Span use) {
    return forText(called.body(), true, use);
  }

  /** The scope of a function's body: its parameters come after all other columns. */
  public QueryScope withParameters(String function, Array<Column> parameters) {
    Array<Entry> entries = parameters.map(column -> Entry.of(column, Array.of(function)));
    return withAliases(Namespace.of(entries)).forSubquery();
  }

  /** Whether temporary views, temporary functions and variables can be named here. */
  public boolean seesSession() {
    return view == null || view.view().name().catalog().isEmpty();
  }

  private QueryScope forText(View text, boolean isFunction, Span use) {
    ViewFrame frame =
        new ViewFrame(text, isFunction, use, view, view == null ? 1 : view.depth() + 1);
    return new QueryScope(NO_COLUMNS, NO_COLUMNS, null, null, NamedQueries.NONE, frame);
  }

  public Namespace row() {
    return row;
  }

  public Namespace aliases() {
    return aliases;
  }

  public @Nullable AggregateOwner aggregateOwner() {
    return aggregateOwner;
  }

  public @Nullable QueryScope enclosing() {
    return outer;
  }

  public @Nullable ViewFrame view() {
    return view;
  }

  public @Nullable NamedQuery namedQuery(String name, boolean caseSensitive) {
    return namedQueries.find(name, caseSensitive);
  }

  /** The CTE of WITH RECURSIVE that the UNION at this very span defines. */
  public NamedQuery.@Nullable InDefinition recursiveDefinition(Span union) {
    return namedQueries.definedBy(union);
  }

  @Override
  public Array<Field> fields() {
    return row.visible().map(Entry::asField);
  }

  @Override
  public Array<String> namedQueries() {
    return namedQueries.names();
  }

  @Override
  public Option<Scope> outer() {
    return Option.of(outer);
  }
}
