package dev.fixpoint.compare.proof;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.compare.logic.Summand;
import dev.fixpoint.compare.logic.Summations;
import dev.fixpoint.compare.logic.Symbol;
import dev.fixpoint.compare.logic.Term;
import dev.fixpoint.compare.logic.TermFactory;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.AggregateRoutine.Property;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import java.util.function.Function;

/** Translates groupings, aggregate calls and window calls. */
final class AggregateTerms {
  private final Summations sums;
  private final TermFactory terms;
  private final ValueTerms values;
  private final OpenChoices choices;

  AggregateTerms(Summations sums, OpenChoices choices) {
    this.sums = sums;
    this.terms = sums.terms();
    this.values = new ValueTerms(terms);
    this.choices = choices;
  }

  /** A variable for each column: Σ over them, of those that some row has, removes duplicates. */
  Array<Term> variablesFor(Array<DataType> types) {
    return types.map(type -> terms.variable(Symbol.isIntegral(type)));
  }

  /** The rows that equal the given one, which is in the form that comparisons see. */
  Array<Summand> copiesOf(Array<Term> row, Array<Summand> summands, Array<DataType> types) {
    return sums.matching(
        summands.map(
            summand -> summand.withValues(summand.values().zipWith(types, values::comparable))),
        row);
  }

  Array<Summand> distinct(Array<Summand> summands, Array<DataType> types) {
    Array<Term> row = variablesFor(types);
    return sums.simplify(
        Array.of(new Summand(row, sums.exists(copiesOf(row, summands, types)), row)));
  }

  /**
   * The keys and then the aggregates of each group. Without keys there is a row on no input too.
   */
  Summand groups(
      UnaryPlan node,
      SortedBag input,
      Array<Expression> keys,
      Array<Alias> aggregates,
      boolean isGlobal,
      RowScope outer) {
    Array<Term> group = variablesFor(keys.map(Expression::type));
    Array<RowScope> scopes =
        input.summands().map(summand -> outer.with(node.child().output(), summand.values()));
    SortedBag members =
        input.with(
            input
                .summands()
                .zipWith(
                    scopes,
                    (summand, scope) ->
                        sums.where(summand, terms.same(keys.map(scope::key), group))));
    return new Summand(
        group,
        isGlobal ? terms.truth(true) : sums.exists(members.summands()),
        group.appendAll(
            aggregates.map(
                alias -> aggregate(node, (AggregateCall) alias.expression(), members, scopes))));
  }

  private Term aggregate(
      LogicalPlan node, AggregateCall call, SortedBag members, Array<RowScope> scopes) {
    if (call.routine().has(Property.IGNORES_ORDER) && call.orderBy().isEmpty()) {
      return ofBag(
          call,
          members.summands().zipWith(scopes, (summand, scope) -> argumentsOf(call, summand, scope)),
          scopes.headOption());
    }
    Array<Array<Term>> identities = choices.identities(members.summands());
    Array<Summand> rows =
        members
            .summands()
            .zipWithIndex(
                (summand, i) ->
                    summand.withValues(
                        identities
                            .get(i)
                            .appendAll(members.keysOf(summand))
                            .appendAll(inputsOf(call, scopes.get(i)))));
    Object name =
        List.of(choices.nameOf(node, List.of("aggregate", members.ascending())), signatureOf(call));
    return terms.choose(
        sums.exists(rows),
        terms.apply(new Symbol(name, call.type(), true), Array.of(sums.bag(rows))),
        onNoRows(call));
  }

  /** The arguments, in the rows that count for the call. */
  private Summand argumentsOf(AggregateCall call, Summand summand, RowScope scope) {
    Array<Term> arguments = call.arguments().map(scope::value);
    Summand rows = sums.where(summand, scope.isTrue(call.filter()));
    return call.routine().has(Property.SKIPS_NULLS)
        ? sums.where(rows, terms.noneIsNull(arguments))
            .withValues(arguments.map(terms::whereNotNull))
        : rows.withValues(arguments);
  }

  private Term ofBag(AggregateCall call, Array<Summand> all, Option<RowScope> scope) {
    AggregateRoutine routine = call.routine();
    Array<DataType> types = call.arguments().map(Expression::type);
    Array<Summand> rows =
        call.isDistinct() && !routine.has(Property.IGNORES_DUPLICATES) ? distinct(all, types) : all;
    if (routine.has(Property.COUNTS_ROWS)) {
      return sums.count(rows);
    } else if (call.isBuiltin("count_if")) {
      return sums.count(sums.matching(rows, Array.of(terms.number(1))));
    }
    Term hasRows = sums.exists(all);
    if (terms.isFalse(hasRows)) {
      return onNoRows(call);
    }
    boolean addsExactly =
        !call.id().isVariant() && types.size() == 1 && ValueTerms.isExact(types.head());
    Term value;
    if (call.isBuiltin("min") || call.isBuiltin("bool_and")) {
      value = sums.extreme(Term.Kind.LEAST, rows);
    } else if (call.isBuiltin("max") || call.isBuiltin("bool_or")) {
      value = sums.extreme(Term.Kind.GREATEST, rows);
    } else if (addsExactly && call.isBuiltin("sum")) {
      value = sums.total(rows);
    } else if (addsExactly && call.isBuiltin("avg") && !types.head().is(TypeKind.BIGINT)) {
      value = average(call, Array.of(sums.total(rows), sums.count(rows)), scope.get());
    } else {
      Array<Summand> bag =
          routine.has(Property.IGNORES_DUPLICATES) && types.forAll(DataType::equalMeansIdentical)
              ? distinct(rows, types)
              : rows;
      boolean hasValue =
          routine.has(Property.NEVER_NULL)
              || (routine.has(Property.NOT_NULL_ON_VALUES) && routine.has(Property.SKIPS_NULLS));
      value =
          terms.apply(
              new Symbol(List.of(call.id(), types), call.type(), !hasValue),
              Array.of(sums.bag(bag)));
    }
    return terms.choose(hasRows, value, onNoRows(call));
  }

  /** The average of small integers is the quotient that {@code sum(x) / count(x)} gives. */
  private Term average(AggregateCall call, Array<Term> sumAndCount, RowScope scope) {
    if (call.type().is(TypeKind.DECIMAL)) {
      return terms.apply(new Symbol(call.id(), call.type(), false), sumAndCount);
    }
    Array<Column> columns = Array.tabulate(2, i -> new Column(i, "", DataTypes.BIGINT));
    return scope
        .with(columns, sumAndCount)
        .value(Builtins.call("/", columns.head(), columns.last()));
  }

  private Term onNoRows(AggregateCall call) {
    return values.constant(call.valueOnNoRows().value(), call.type());
  }

  /** Each row with the values of the window's calls. */
  Array<Summand> window(Window node, Array<Summand> input, RowScope outer) {
    Array<Summand> others = input.map(terms::copy);
    Array<RowScope> scopes =
        others.map(summand -> outer.with(node.child().output(), summand.values()));
    Array<Array<Term>> identities = choices.identities(input);
    return input.zipWith(
        identities,
        (summand, identity) -> {
          RowScope own = outer.with(node.child().output(), summand.values());
          Array<Term> partitionKey = node.partitionBy().map(own::key);
          Array<Summand> partition =
              others.zipWith(
                  scopes,
                  (other, scope) ->
                      sums.where(
                          other, terms.same(node.partitionBy().map(scope::key), partitionKey)));
          return summand.withValues(
              summand
                  .values()
                  .appendAll(
                      node.functions()
                          .map(
                              alias ->
                                  windowCall(
                                      node,
                                      (WindowCall) alias.expression(),
                                      partition,
                                      scopes,
                                      own,
                                      identity))));
        });
  }

  private Term windowCall(
      Window node,
      WindowCall call,
      Array<Summand> partition,
      Array<RowScope> scopes,
      RowScope own,
      Array<Term> identity) {
    RoutineCall function = (RoutineCall) call.function();
    boolean isWhole = call.frame().equals(WindowFrame.WHOLE_PARTITION);
    boolean ignoresTies =
        function instanceof WindowOnlyCall ranking && ranking.routine().treatsTiesAlike();
    if (function instanceof AggregateCall aggregate
        && aggregate.routine().has(Property.IGNORES_ORDER)
        && aggregate.orderBy().isEmpty()) {
      if (isWhole) {
        return ofBag(
            aggregate,
            partition.zipWith(scopes, (summand, scope) -> argumentsOf(aggregate, summand, scope)),
            Option.some(own));
      }
      ignoresTies = call.frame().unit() == WindowFrame.Unit.RANGE;
    }
    Function<RowScope, Array<Term>> inputs =
        scope ->
            call.orderBy()
                .map(order -> scope.key(order.key()))
                .appendAll(inputsOf(function, scope));
    Array<Array<Term>> identities =
        ignoresTies ? partition.map(summand -> Array.empty()) : choices.identities(partition);
    Term bag =
        sums.bag(
            partition.zipWithIndex(
                (summand, i) ->
                    summand.withValues(inputs.apply(scopes.get(i)).appendAll(identities.get(i)))));
    Object order = call.orderBy().map(AggregateTerms::signatureOf);
    Object name =
        List.of(
            signatureOf(function),
            call.frame(),
            ignoresTies ? order : choices.nameOf(node, List.of("window", order)));
    boolean isNullable = !(function instanceof WindowOnlyCall only && only.routine().neverNull());
    return terms.apply(
        new Symbol(name, call.type(), isNullable),
        (ignoresTies ? inputs.apply(own) : identity).prepend(bag));
  }

  /** The arguments, the filter and the sort keys of a call. */
  private static Array<Term> inputsOf(RoutineCall call, RowScope scope) {
    return call.children()
        .map(
            child ->
                child instanceof SortOrder order ? scope.key(order.key()) : scope.value(child));
  }

  /** All that there is to a call or a sort order, but for the values of its inputs. */
  private static Object signatureOf(Expression expression) {
    if (expression instanceof SortOrder order) {
      return List.of(order.key().type(), order.isAscending(), order.nullsFirst());
    } else if (expression instanceof RoutineCall call) {
      Array<Object> inputs =
          call.children()
              .map(child -> child instanceof SortOrder ? signatureOf(child) : child.type());
      return List.of(
          call.id(),
          call.type(),
          inputs,
          call instanceof AggregateCall aggregate && aggregate.isDistinct());
    }
    return expression.type();
  }
}
