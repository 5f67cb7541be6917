package dev.fixpoint.compare.proof;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.compare.logic.Summand;
import dev.fixpoint.compare.logic.Symbol;
import dev.fixpoint.compare.logic.Term;
import dev.fixpoint.compare.logic.TermFactory;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Translates a table to a predicate on its key, and each other column to a function of the key. A
 * table without a key gets a row number. That a key is unique thus needs no axiom.
 *
 * <pre>dept (id PRIMARY KEY, name)      Σ x [dept(x)] (x, name(x))</pre>
 */
final class TableTerms {
  private static final int LONGEST_CHAIN_OF_FOREIGN_KEYS = 4;

  /** A table by all that tells it from another of its name, such as its version. */
  private record Identity(Relation definition, Array<String> columnNames) {
    static Identity of(Table table) {
      return new Identity(
          Relation.of(table, new ColumnIds(0)), table.columns().map(TableColumn::name));
    }

    @Override
    public String toString() {
      return definition.table().name().name();
    }
  }

  private final TermFactory terms;
  private final Array<Table> tables;
  private final Map<Identity, String> names = new HashMap<>();

  /** Foreign keys count only between the tables of these plans. */
  TableTerms(TermFactory terms, Array<LogicalPlan> plans) {
    this.terms = terms;
    this.tables =
        plans
            .flatMap(PlanTables::nodes)
            .filter(Relation.class::isInstance)
            .map(node -> ((Relation) node).table())
            .distinctBy(Identity::of);
  }

  Summand rowsOf(Table table) {
    Array<Integer> key = keysOf(table).headOption().getOrElse(Array.empty());
    Array<Term> variables =
        key.isEmpty()
            ? Array.of(terms.variable(true))
            : key.map(i -> terms.variable(Symbol.isIntegral(typeOf(table, i))));
    return row(table, variables, Array.empty());
  }

  /**
   * The row of a key. Its condition also says what the declarations promise of such a row, which
   * changes nothing on data that keeps them, and hands them to the solver.
   */
  private Summand row(Table table, Array<Term> identity, Array<TableName> referrers) {
    String name = names.computeIfAbsent(Identity.of(table), key -> key + "#" + names.size());
    Array<Array<Integer>> keys = keysOf(table);
    Array<Integer> key = keys.headOption().getOrElse(Array.empty());
    Array<Term> row =
        table
            .columns()
            .zipWithIndex(
                (column, i) ->
                    key.contains(i)
                        ? identity.get(key.indexOf(i))
                        : terms.apply(
                            new Symbol(
                                List.of(name, i, column.name()),
                                typeOf(table, i),
                                column.isNullable()),
                            identity));
    Term notNull =
        terms.noneIsNull(key.reject(i -> table.columns().get(i).isNullable()).map(row::get));
    // Any other key determines the first.
    Array<Term> otherKeys =
        keys.drop(1)
            .map(
                other ->
                    terms.same(
                        identity,
                        key.map(
                            i ->
                                terms.apply(
                                    new Symbol(List.of(name, i, other), typeOf(table, i), true),
                                    other.map(row::get)))));
    Array<Term> parents =
        referrers.size() == LONGEST_CHAIN_OF_FOREIGN_KEYS || referrers.contains(table.name())
            ? Array.empty()
            : table
                .foreignKeys()
                .flatMap(foreign -> hasParent(table, row, foreign, referrers.append(table.name())));
    return new Summand(
        identity,
        terms.and(terms.holds(name, identity), notNull, terms.and(otherKeys), terms.and(parents)),
        row);
  }

  private Option<Term> hasParent(
      Table table, Array<Term> row, Table.ForeignKey foreign, Array<TableName> referrers) {
    Array<Table> named = tables.filter(other -> other.name().equals(foreign.parent()));
    if (named.size() != 1
        || keysOf(named.head()).isEmpty()
        || tables.count(other -> other.name().equals(table.name())) != 1) {
      return Option.none();
    }
    Table parent = named.head();
    Array<Integer> own = PlanTables.positions(table, foreign.columns());
    Array<Integer> targets = PlanTables.targetsOf(foreign, parent);
    if (!own.corresponds(targets, (i, j) -> areComparable(typeOf(table, i), typeOf(parent, j)))) {
      return Option.none();
    }
    Array<Term> values = own.map(row::get);
    // Where the target is not the parent's first key, that key is some function of the values.
    Array<Term> identity =
        keysOf(parent)
            .head()
            .map(
                i ->
                    targets.contains(i)
                        ? values.get(targets.indexOf(i))
                        : terms.apply(
                            new Symbol(List.of(foreign, i), typeOf(parent, i), true), values));
    Summand found = row(parent, identity, referrers);
    return Option.some(
        terms.implies(
            terms.noneIsNull(values),
            terms.and(found.condition(), terms.same(targets.map(found.values()::get), values))));
  }

  private static boolean areComparable(DataType first, DataType second) {
    return (first.equals(second) && first.equalMeansIdentical())
        || (first.isIntegral() && second.isIntegral());
  }

  /** Only the keys on which being equal is being identical. */
  private static Array<Array<Integer>> keysOf(Table table) {
    return table
        .uniqueKeys()
        .map(key -> PlanTables.positions(table, key).distinct())
        .filter(key -> !key.isEmpty() && key.forAll(i -> typeOf(table, i).equalMeansIdentical()));
  }

  private static DataType typeOf(Table table, int position) {
    return table.columns().get(position).type().inQueries();
  }
}
