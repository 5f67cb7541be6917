package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.syntax.Compound;
import dev.fixpoint.interop.sql.syntax.Ending;
import dev.fixpoint.interop.sql.syntax.From;
import dev.fixpoint.interop.sql.syntax.FromSource;
import dev.fixpoint.interop.sql.syntax.Name;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.Sql.Content;
import dev.fixpoint.interop.sql.syntax.SqlQuery;
import dev.fixpoint.interop.sql.syntax.UniqueNames;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A SELECT that is still open: its clauses so far, and the expression for each of its columns. */
final class Block {
  /** The clauses in the order in which SQL applies them. A block can only move forward. */
  enum Stage {
    ROWS,
    GROUPED,
    /** Engines resolve HAVING and ORDER BY over grouping sets in ways of their own. */
    GROUPING_SETS,
    WINDOWED,
    DISTINCT,
    LIMITED
  }

  /**
   * A key that the rows are sorted by.
   *
   * @param comparable makes of the value what ORDER BY must compare
   */
  record SortKey(Sql value, UnaryOperator<Sql> comparable, String direction) {}

  private record Binding(Column column, Sql value) {}

  static final Sql FILLER = Sql.atom("1");

  private final Dialect dialect;
  private final Speller speller;
  private @Nullable Block outer;
  private Demand demand = Demand.of(ColumnSet.EMPTY);
  private Map<Integer, Binding> bindings = new LinkedHashMap<>();
  private List<SortKey> order = List.of();
  private SelectClauses clauses = new SelectClauses();

  /** An empty block, which has one row. It can read the columns of the outer one. */
  Block(Dialect dialect, Speller speller, @Nullable Block outer) {
    this.speller = speller;
    this.dialect = dialect;
    this.outer = outer;
  }

  @Nullable Block outer() {
    return outer;
  }

  /** Makes this block a subquery of another. */
  void correlateWith(Block enclosing) {
    outer = enclosing;
    enclosing.qualify();
    qualify();
  }

  void qualify() {
    if (clauses.from != null) {
      clauses.from.qualify();
    }
  }

  Speller speller() {
    return speller;
  }

  SelectClauses clauses() {
    return clauses;
  }

  Demand demand() {
    return demand;
  }

  Block serving(Demand wanted) {
    demand = wanted;
    return this;
  }

  void read(FromSource source) {
    clauses.from = new From(source);
    if (outer != null) {
      qualify();
    }
  }

  /** Reads a query that has these columns, or one that is not used if there are none. */
  void read(SqlQuery query, Array<Column> columns) {
    List<Sql> values = readSubquery(query, columns.map(Column::name).asJava());
    for (int i = 0; i < columns.size(); i++) {
      bind(columns.get(i), values.get(i));
    }
    if (query instanceof Compound compound && compound.isOpen()) {
      clauses.passedThrough = new SelectClauses.PassedThrough(compound, values);
    }
  }

  void bind(Column column, Sql value) {
    bindings.put(column.id(), new Binding(column, value));
    clauses.computesValues |= !value.isColumn();
    clauses.isVolatile |= value.holds(Content.VOLATILE);
  }

  /** Takes over the columns of a block that is joined to this one. */
  void bindAll(Block other) {
    Map<Integer, Binding> fewer = other.bindings;
    if (fewer.size() > bindings.size()) {
      fewer = bindings;
      bindings = other.bindings;
    }
    bindings.putAll(fewer);
    clauses.computesValues |= other.clauses.computesValues;
  }

  /** The value of one of this block's own columns, or null. */
  @Nullable Sql find(int id) {
    Binding binding = bindings.get(id);
    return binding == null ? null : binding.value();
  }

  Sql valueOf(Column column) {
    return valueOf(column, value -> value);
  }

  /** A column's value, changed before it is marked as that of an enclosing query. */
  Sql valueOf(Column column, UnaryOperator<Sql> change) {
    for (Block block = this; block != null; block = block.outer) {
      Sql found = block.find(column.id());
      if (found != null) {
        Sql value = change.apply(found);
        return block == this || value.isConstant() ? value : value.holding(Content.OUTER_COLUMN);
      }
    }
    throw SqlException.internal("nothing in the plan produces " + column);
  }

  /** Keys that are constant are left out: they sort nothing, and would be read as positions. */
  void sortBy(List<SortKey> keys) {
    order = keys.stream().filter(key -> !key.value().isConstant()).toList();
  }

  boolean isSorted() {
    return !order.isEmpty();
  }

  /** Nests this block if it is past a stage. */
  void backTo(Stage latest) {
    if (clauses.stage.compareTo(latest) > 0) {
      nest();
    }
  }

  /** Turns the SELECT so far into a subquery in FROM. Its order moves out to the new SELECT. */
  void nest() {
    nestInside(query -> query);
  }

  /** Nests the block as a subquery into which the engine pushes nothing. */
  void fence() {
    if (speller.canSpell(Constructs.BARRIER_CONDITION, Array.empty(), DataTypes.BOOLEAN)) {
      nest();
      clauses.filter(
          List.of(
              speller.spell(
                  Constructs.BARRIER_CONDITION, Array.empty(), List.of(), DataTypes.BOOLEAN)));
    } else {
      backTo(Stage.DISTINCT);
      clauses.limit =
          speller.spell(Constructs.BARRIER, Array.empty(), List.of(), DataTypes.BOOLEAN);
    }
    nest();
  }

  /** Nests the block, with something around the subquery. */
  void nestInside(UnaryOperator<SqlQuery> around) {
    nest(clauses.limit != null, around);
  }

  /**
   * Nests the block with its ORDER BY inside, for an aggregate that minds the order of its rows.
   */
  void nestSorted() {
    nest(true, query -> query);
  }

  private void nest(boolean sortsInside, UnaryOperator<SqlQuery> around) {
    List<Binding> kept =
        bindings.values().stream()
            .filter(each -> demand.columns().contains(each.column()))
            .toList();
    SelectList list = new SelectList();
    kept.forEach(binding -> list.add(binding.value(), binding.column().name()));
    if (clauses.distinctValues != null) {
      clauses.distinctValues.forEach(value -> list.add(value, value.nameOr("col")));
    }
    List<SortKey> outerOrder = demand.isOrdered() ? order : List.of();
    order = sortsInside ? order : List.of();
    outerOrder.forEach(key -> list.add(key.value(), key.value().nameOr("sort_key")));
    if (hidesUnsafeKey(list.items)) {
      order.forEach(key -> list.add(key.value(), key.value().nameOr("sort_key")));
    }

    SqlQuery inner = around.apply(clauses.toQuery(list.items, ending(list.items)));
    clauses = new SelectClauses();
    bindings = new LinkedHashMap<>();
    List<Sql> values = readSubquery(inner, list.hints);
    kept.forEach(binding -> bind(binding.column(), values.get(list.add(binding.value(), ""))));
    order =
        outerOrder.stream()
            .map(
                key ->
                    new SortKey(
                        values.get(list.add(key.value(), "")), key.comparable(), key.direction()))
            .toList();
  }

  /** Closes the block with a select list, which is computed after any nesting that it needs. */
  SqlQuery select(Supplier<List<Sql>> selectList) {
    List<Sql> items = selectList.get();
    if (!clauses.allowsSelecting(items) || hidesUnsafeKey(items)) {
      nest();
      items = selectList.get();
    }
    return clauses.toQuery(items, ending(items));
  }

  SqlQuery select(Array<Column> columns) {
    return select(() -> columns.map(this::valueOf).asJava());
  }

  /** Whether ORDER BY has a key that is not selected, and that engines take only if it is. */
  private boolean hidesUnsafeKey(List<Sql> items) {
    Set<Sql> selected = new HashSet<>(items);
    return order.stream()
        .map(SortKey::value)
        .anyMatch(
            key ->
                !selected.contains(key)
                    && (clauses.hasGroupingSets
                        || !clauses.having.isEmpty()
                        || key.holds(Content.WINDOW)
                        || key.holds(Content.SUBQUERY)));
  }

  private Ending ending(List<Sql> items) {
    Map<Sql, Integer> positions = new HashMap<>();
    for (int i = 0; i < items.size() && isSorted(); i++) {
      positions.putIfAbsent(items.get(i), i);
    }
    List<Ending.Key> keys = new ArrayList<>();
    for (SortKey key : order) {
      Sql value = key.comparable().apply(key.value());
      keys.add(new Ending.Key(value, positions.getOrDefault(value, -1), key.direction()));
    }
    return new Ending(keys, clauses.limit);
  }

  private List<Sql> readSubquery(SqlQuery query, List<String> hints) {
    List<Name> names = columnNames(dialect, hints);
    FromSource source = FromSource.subquery(query, names);
    read(source);
    return names.stream().map(source::column).toList();
  }

  /** Names for a query's columns, or for its filler if it has none. */
  static List<Name> columnNames(Dialect dialect, List<String> hints) {
    UniqueNames names = new UniqueNames(dialect::quote);
    return hints.isEmpty()
        ? List.of(names.fresh("one"))
        : hints.stream().map(names::fresh).toList();
  }

  /** The select list of a subquery, which has each value once. */
  private static final class SelectList {
    private final List<Sql> items = new ArrayList<>();
    private final List<String> hints = new ArrayList<>();
    private final Map<Sql, Integer> positions = new HashMap<>();

    /** Gives the value's position. */
    int add(Sql value, String hint) {
      return positions.computeIfAbsent(
          value,
          added -> {
            items.add(added);
            hints.add(hint);
            return items.size() - 1;
          });
    }
  }
}
