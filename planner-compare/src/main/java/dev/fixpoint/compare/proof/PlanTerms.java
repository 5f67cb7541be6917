package dev.fixpoint.compare.proof;

import dev.fixpoint.compare.logic.OutOfReach;
import dev.fixpoint.compare.logic.Summand;
import dev.fixpoint.compare.logic.Summations;
import dev.fixpoint.compare.logic.Symbol;
import dev.fixpoint.compare.logic.Term;
import dev.fixpoint.compare.logic.TermFactory;
import dev.fixpoint.compare.run.PossibleResults;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.CanonicalForm;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Hint;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import io.vavr.Lazy;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Translates one deterministic query to a sum of {@link Summand}s. */
final class PlanTerms {
  private static final int MOST_SUMMANDS = 400;

  private record Definition(LogicalPlan plan, RowScope scope) {}

  private final Summations sums;
  private final TermFactory terms;
  private final TableTerms tables;
  private final OpenChoices choices;
  private final AggregateTerms aggregates;
  private final Map<Integer, Definition> ctes = new HashMap<>();

  PlanTerms(Summations sums, TableTerms tables) {
    this.sums = sums;
    this.terms = sums.terms();
    this.tables = tables;
    this.choices = new OpenChoices(sums);
    this.aggregates = new AggregateTerms(sums, choices);
  }

  SortedBag of(LogicalPlan query) {
    return translate(query, new RowScope(sums, this::bag, Map.of()));
  }

  SortedBag applyLimit(SortedBag rows) {
    return choices.applyLimit(rows);
  }

  private SortedBag rows(LogicalPlan plan, RowScope outer) {
    return applyLimit(translate(plan, outer));
  }

  private Array<Summand> bag(LogicalPlan plan, RowScope outer) {
    return rows(plan, outer).withoutOrder();
  }

  private SortedBag translate(LogicalPlan plan, RowScope outer) {
    SortedBag rows =
        keepingOrder(plan, outer).getOrElse(() -> SortedBag.unordered(unordered(plan, outer)));
    if (rows.summands().size() > MOST_SUMMANDS) {
      throw new OutOfReach("the unions and outer joins make too many cases");
    }
    return rows.with(sums.simplify(rows.summands()));
  }

  /** None for a node whose rows have no order. */
  private Option<SortedBag> keepingOrder(LogicalPlan plan, RowScope outer) {
    if (plan instanceof Project project) {
      return Option.some(
          select(
              translate(project.child(), outer),
              project.child(),
              Array.narrow(project.items()),
              outer));
    } else if (plan instanceof Filter filter) {
      SortedBag input = rows(filter.child(), outer);
      return Option.some(
          input.with(
              input
                  .summands()
                  .map(
                      row ->
                          sums.where(
                              row,
                              outer
                                  .with(plan.output(), row.values())
                                  .isTrue(filter.condition())))));
    } else if (plan instanceof SubqueryAlias || plan instanceof Hint || plan instanceof Barrier) {
      return Option.some(translate(plan.children().head(), outer));
    } else if (plan instanceof Sort sort && sort.isGlobal()) {
      return Option.some(sort(sort, outer));
    } else if (plan instanceof Limit limit) {
      return Option.some(limit(limit, outer));
    } else if (plan instanceof Generate generate) {
      return Option.some(generate(generate, outer));
    } else if (plan instanceof With with) {
      ctes.put(with.id(), new Definition(with.definition(), outer));
      return Option.some(translate(with.body(), outer));
    } else if (plan instanceof CteRef ref && ctes.containsKey(ref.cteId())) {
      Definition cte = ctes.get(ref.cteId());
      return Option.some(
          select(rows(cte.plan(), cte.scope()), cte.plan(), Array.narrow(ref.sources()), outer));
    }
    return Option.none();
  }

  private Array<Summand> unordered(LogicalPlan plan, RowScope outer) {
    if (plan instanceof Relation relation) {
      return Array.of(tables.rowsOf(relation.table()));
    } else if (plan instanceof Values values) {
      return values
          .rows()
          .map(row -> new Summand(Array.empty(), terms.truth(true), row.map(outer::value)));
    } else if (plan instanceof JoinPlan join) {
      Array<Summand> left = bag(join.left(), outer);
      Lazy<Array<Summand>> right = Lazy.of(() -> bag(join.right(), outer));
      return new JoinTerms(sums, join, outer)
          .of(left, scope -> join instanceof LateralJoin ? bag(join.right(), scope) : right.get());
    } else if (plan instanceof Union) {
      return plan.children().flatMap(child -> bag(child, outer));
    } else if (plan instanceof SetOperation operation) {
      return Array.of(setOperation(operation, outer));
    } else if (plan instanceof Distinct distinct) {
      return aggregates.distinct(bag(distinct.child(), outer), plan.output().map(Column::type));
    } else if (plan instanceof Aggregate node) {
      return Array.of(
          aggregates.groups(
              node,
              rows(node.child(), outer),
              node.keys().map(NamedExpression::expression),
              node.aggregates(),
              node.isGlobal(),
              outer));
    } else if (plan instanceof GroupingSets sets) {
      return sets.sets().map(set -> groupingSet(sets, set, outer));
    } else if (plan instanceof RecursiveUnion && isFixed(plan)) {
      return Array.of(asTable(plan));
    } else if (plan instanceof Window window && window.groupLimit().isEmpty()) {
      return aggregates.window(window, bag(window.child(), outer), outer);
    }
    throw new OutOfReach("it does not know the meaning of " + plan.kind());
  }

  /** Whether its rows follow from the tables alone. */
  private static boolean isFixed(LogicalPlan plan) {
    return plan.outerReferences().isEmpty()
        && !plan.contains(Trait.CTE_REF)
        && !PossibleResults.mayBeSeveral(plan);
  }

  /** A table of which nothing is known, but that an equal plan has the same. */
  private Summand asTable(LogicalPlan plan) {
    LogicalPlan name = CanonicalForm.of(plan);
    Array<Term> row = Array.of(terms.variable(true));
    return new Summand(
        row,
        terms.holds(name, row),
        plan.output()
            .zipWithIndex(
                (column, i) ->
                    terms.apply(new Symbol(List.of(name, i), column.type(), true), row)));
  }

  private SortedBag select(
      SortedBag input, LogicalPlan source, Array<Expression> items, RowScope outer) {
    return input.with(
        input
            .summands()
            .map(
                row ->
                    row.withValues(
                        items
                            .map(outer.with(source.output(), row.values())::value)
                            .appendAll(input.keysOf(row)))));
  }

  private SortedBag sort(Sort sort, RowScope outer) {
    Array<Summand> keyed =
        bag(sort.child(), outer)
            .map(
                row -> {
                  RowScope scope = outer.with(sort.output(), row.values());
                  return row.withValues(
                      row.values()
                          .appendAll(
                              sort.keys()
                                  .flatMap(
                                      order -> withPlaceOfNull(order, scope.key(order.key())))));
                });
    return new SortedBag(keyed, sort.keys().map(SortOrder::isAscending), Option.none());
  }

  private Array<Term> withPlaceOfNull(SortOrder order, Term key) {
    return Array.of(
        terms.choose(terms.isNull(key), terms.number(order.nullsFirst() ? -1 : 1), terms.number(0)),
        key);
  }

  private SortedBag limit(Limit limit, RowScope outer) {
    SortedBag input = translate(limit.child(), outer);
    long offset = limit.offset();
    long count = limit.count();
    for (SortedBag.Cut inner :
        input
            .limit()
            .filter(
                cut -> cut.offset() <= Integer.MAX_VALUE && limit.offset() <= Integer.MAX_VALUE)) {
      count =
          inner.count() == Limit.ALL ? count : Math.min(count, Math.max(0, inner.count() - offset));
      offset += inner.offset();
      input = new SortedBag(input.summands(), input.ascending(), Option.none());
    }
    input = applyLimit(input);
    long mostRows =
        input.summands().forAll(Summand::isSingle) ? input.summands().size() : Limit.ALL;
    if (count == 0 || offset >= mostRows) {
      return input.with(Array.empty());
    }
    return offset == 0 && count >= mostRows
        ? input
        : new SortedBag(
            input.summands(),
            input.ascending(),
            Option.some(new SortedBag.Cut(limit, offset, count)));
  }

  /** A generator is a table of which the arguments and a row number are the key. */
  private SortedBag generate(Generate generate, RowScope outer) {
    SortedBag input = rows(generate.child(), outer);
    GeneratorCall call = generate.generator();
    Object name =
        List.of(
            call.id(),
            call.isOuter(),
            call.arguments().map(Expression::type),
            generate.generated().map(Column::type));
    return input.with(
        input
            .summands()
            .map(
                row -> {
                  Term position = terms.variable(true);
                  Array<Term> key =
                      call.arguments()
                          .map(outer.with(generate.child().output(), row.values())::value)
                          .append(position);
                  Array<Term> generated =
                      generate
                          .generated()
                          .zipWithIndex(
                              (column, i) ->
                                  terms.apply(
                                      new Symbol(List.of(name, i), column.type(), true), key));
                  return sums.merge(
                      row,
                      new Summand(
                          Array.of(position),
                          terms.holds(name, key),
                          input.columnsOf(row).appendAll(generated).appendAll(input.keysOf(row))));
                }));
  }

  /** With ALL, a further variable numbers the copies of a row. */
  private Summand setOperation(SetOperation operation, RowScope outer) {
    Array<DataType> types = operation.output().map(Column::type);
    Array<Term> row = aggregates.variablesFor(types);
    Array<Summand> left =
        sums.simplify(aggregates.copiesOf(row, bag(operation.left(), outer), types));
    Array<Summand> right = aggregates.copiesOf(row, bag(operation.right(), outer), types);
    boolean intersects = operation.type() == SetOperation.Type.INTERSECT;
    if (!operation.isAll() || (left.size() == 1 && left.head().isSingle())) {
      return new Summand(
          row,
          terms.and(
              sums.exists(left), intersects ? sums.exists(right) : terms.not(sums.exists(right))),
          row);
    }
    Term copy = terms.variable(true);
    Term isKept =
        intersects
            ? terms.and(
                sums.exists(right),
                terms.less(copy, sums.count(left)),
                terms.less(copy, sums.count(right)))
            : terms.less(copy, terms.subtract(sums.count(left), sums.count(right)));
    return new Summand(
        row.append(copy),
        terms.and(
            sums.exists(left),
            terms.not(terms.isNull(copy)),
            terms.less(terms.number(-1), copy),
            isKept),
        row);
  }

  private Summand groupingSet(GroupingSets node, Array<Integer> set, RowScope outer) {
    Array<Expression> keys = set.map(i -> node.keys().get(i).expression());
    Summand groups =
        aggregates.groups(
            node, rows(node.child(), outer), keys, node.aggregates(), set.isEmpty(), outer);
    Array<Term> allKeys =
        Array.tabulate(
            node.keys().size(),
            i -> set.contains(i) ? groups.values().get(set.indexOf(i)) : terms.nullValue());
    return groups.withValues(
        allKeys
            .append(terms.number(node.groupingIdOf(set)))
            .appendAll(groups.values().drop(set.size())));
  }
}
