package dev.fixpoint.optimizer.scan;

import dev.fixpoint.catalog.FieldPath;
import dev.fixpoint.catalog.ScanSource;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.optimizer.nested.FieldUses;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.scan.Scan;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.Map;

/** The offers to one source, for a table under a filter and a projection, each of them optional. */
final class Negotiation {
  private final Relation relation;
  private final Array<NamedExpression> items;
  private final RuleContext context;
  private final LogicalPlan original;
  private ScanSource source;
  private boolean hasAccepted;
  private Array<Expression> enforced = Array.empty();
  private Array<Expression> remainder;

  private Negotiation(
      LogicalPlan original, Relation relation, Array<Expression> conjuncts, RuleContext context) {
    this.original = original;
    this.relation = relation;
    this.items =
        original instanceof Project project ? project.items() : Array.narrow(relation.output());
    this.remainder = conjuncts;
    this.context = context;
    this.source = (ScanSource) relation.table().handle().get();
  }

  /** Offers the filter; none if the plan has another shape, or its table no source. */
  static Option<Negotiation> of(LogicalPlan plan, RuleContext context) {
    LogicalPlan filtered = plan instanceof Project project ? project.child() : plan;
    LogicalPlan table = filtered instanceof Filter filter ? filter.child() : filtered;
    if (!(table instanceof Relation relation && relation.contains(Trait.SCAN))) {
      return Option.none();
    }
    Negotiation negotiation =
        new Negotiation(
            plan,
            relation,
            filtered instanceof Filter filter ? filter.conjuncts() : Array.empty(),
            context);
    negotiation.offerFilter();
    return Option.some(negotiation);
  }

  /** No conjunct overtakes a nondeterministic one, which would then meet other rows. */
  private void offerFilter() {
    Array<Expression> offered =
        remainder.takeWhile(Expression::isDeterministic).filter(this::mayBeReordered);
    if (offered.isEmpty()) {
      return;
    }
    for (ScanSource.Filtered answer : source.applyFilter(offered)) {
      if (!offered.containsAll(answer.remainder())) {
        throw SqlException.internal(
            "the source of "
                + relation.table().name()
                + " gave back a condition that it was not offered");
      }
      accept(Option.some(answer.source()));
      enforced = offered.removeAll(answer.remainder());
      remainder = remainder.removeAll(enforced);
    }
  }

  /**
   * What can fail for some rows may rely on another conjunct as its guard. A constant such as
   * {@code current_date - 7} fails for all rows or none, which only the strict setting minds.
   */
  private boolean mayBeReordered(Expression conjunct) {
    return isSelfContained(conjunct)
        && (!conjunct.canFail() || (!context.isStrict() && !withoutConstants(conjunct).canFail()));
  }

  private static Expression withoutConstants(Expression value) {
    return value.transformDown(
        Trait.CAN_FAIL,
        part ->
            part.contains(Trait.COLUMN) || part.contains(Trait.LAMBDA_VARIABLE)
                ? part
                : new Parameter("constant", part.type()));
  }

  private boolean isSelfContained(Expression value) {
    return value.isDeterministic()
        && !value.contains(Trait.SUBQUERY)
        && !value.exists(Parameter.class::isInstance)
        && value.references().isSubsetOf(relation.outputSet());
  }

  /** The aggregate over what the negotiation gives, or a scan that computes it. */
  LogicalPlan under(Aggregate aggregate) {
    boolean hasKeysIfGrouped = aggregate.isGlobal() || !aggregate.keys().isEmpty();
    if (remainder.isEmpty()
        && hasKeysIfGrouped
        && items.forAll(item -> FieldPath.readBy(item.expression()).isDefined())) {
      Substitution inlining = Substitution.inlining(items);
      Array<NamedExpression> keys = aggregate.keys().map(inlining::applyToEntry);
      Array<Alias> calls = aggregate.aggregates().map(call -> (Alias) inlining.applyToEntry(call));
      if (keys.appendAll(calls).forAll(this::isSelfContained)
          && accept(
              source.applyAggregate(
                  keys.map(NamedExpression::expression),
                  calls.map(call -> (AggregateCall) call.expression())))) {
        LogicalPlan rows = Filter.of(enforced, relation);
        return new Scan(
            source,
            aggregate.isGlobal()
                ? Aggregate.global(calls, rows)
                : Aggregate.grouped(keys, calls, rows));
      }
    }
    return aggregate.withChild(finish());
  }

  Negotiation limitedTo(long count, Array<SortOrder> keys) {
    Substitution inlining = Substitution.inlining(items);
    Array<SortOrder> order = keys.map(key -> key.withKey(inlining.apply(key.key())));
    if (remainder.isEmpty() && original.isDeterministic() && order.forAll(this::isSelfContained)) {
      accept(source.applyLimit(count, order));
    }
    return this;
  }

  /** Offers the fields, and gives a plan with the output of the one that was negotiated. */
  LogicalPlan finish() {
    FieldUses uses = new FieldUses(remainder.appendAll(items));
    Array<Column> whole = relation.output().filter(uses::readsWhole);
    Array<Expression> paths = relation.output().flatMap(uses::pathsOf);
    boolean projects =
        accept(
            source.applyProjection(
                paths.prependAll(whole).map(read -> FieldPath.readBy(read).get())));
    if (!hasAccepted) {
      return original;
    }
    Array<Alias> fields = projects ? extractions(paths) : Array.empty();
    LogicalPlan rows = Filter.of(enforced, relation);
    LogicalPlan scan =
        new Scan(
            source,
            projects
                ? Project.of(Array.<NamedExpression>narrow(whole).appendAll(fields), rows)
                : rows);
    Project above =
        (Project)
            FieldUses.reading(
                fields, new Project(items, FieldUses.reading(fields, Filter.of(remainder, scan))));
    return Project.of(
        above.items().map(item -> NamedExpression.of(item.expression(), item.column())),
        above.child());
  }

  /** A path that the projection selects as it is keeps its column, so that no renaming remains. */
  private Array<Alias> extractions(Array<Expression> paths) {
    Map<Expression, Alias> selected = new HashMap<>();
    for (NamedExpression item : items) {
      if (item instanceof Alias alias) {
        selected.putIfAbsent(alias.expression(), alias);
      }
    }
    return paths.map(
        path ->
            selected.containsKey(path)
                ? selected.get(path)
                : FieldUses.extractions(Array.of(path), context.ids()).head());
  }

  private boolean accept(Option<ScanSource> answer) {
    source = answer.getOrElse(source);
    hasAccepted |= answer.isDefined();
    return answer.isDefined();
  }
}
