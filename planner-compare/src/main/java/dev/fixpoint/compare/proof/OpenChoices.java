package dev.fixpoint.compare.proof;

import dev.fixpoint.compare.logic.Summand;
import dev.fixpoint.compare.logic.Summations;
import dev.fixpoint.compare.logic.Symbol;
import dev.fixpoint.compare.logic.Term;
import dev.fixpoint.compare.logic.TermFactory;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Models what SQL leaves open: which rows a limit takes, and how ties fall. Each such node of a
 * query has an uninterpreted function of its own that makes its choice, given the rows to choose
 * from. If two queries agree under every way to choose, they have the same possible results.
 *
 * <p>A row is known to such a function by its summand's variables, so its columns stay plain to
 * see.
 */
final class OpenChoices {
  private final Summations sums;
  private final TermFactory terms;
  private final IdentityHashMap<LogicalPlan, Map<Object, Object>> names = new IdentityHashMap<>();
  private final Map<Object, Integer> counts = new HashMap<>();

  OpenChoices(Summations sums) {
    this.sums = sums;
    this.terms = sums.terms();
  }

  /** The nth node of a kind has the same name in each query, and no other node has it. */
  Object nameOf(LogicalPlan node, Object kind) {
    return names
        .computeIfAbsent(node, key -> new HashMap<>())
        .computeIfAbsent(kind, key -> List.of(kind, counts.merge(kind, 1, Integer::sum)));
  }

  /** For each summand, values that tell each of its rows from every other row of the bag. */
  Array<Array<Term>> identities(Array<Summand> summands) {
    int width = summands.map(summand -> summand.variables().size()).max().getOrElse(0);
    return summands.zipWithIndex(
        (summand, i) ->
            summand.variables().padTo(width, terms.nullValue()).append(terms.number(i)));
  }

  /** The rows that a pending limit takes. */
  SortedBag applyLimit(SortedBag given) {
    if (given.limit().isEmpty()) {
      return given;
    }
    SortedBag rows = given.withoutIdleKeys();
    SortedBag.Cut cut = rows.limit().get();
    Object name = nameOf(cut.node(), List.of("limit", cut.offset(), cut.count(), rows.ascending()));
    Array<Array<Term>> identities = identities(rows.summands());
    Term all =
        sums.bag(
            rows.summands()
                .zipWith(
                    identities,
                    (summand, identity) ->
                        summand.withValues(identity.appendAll(rows.keysOf(summand)))));
    if (cut.offset() == 0 && cut.count() == 1 && rows.summands().size() == 1) {
      return new SortedBag(
          sums.simplify(Array.of(first(name, all, rows.summands().head()))),
          rows.ascending(),
          Option.none());
    }
    return new SortedBag(
        rows.summands()
            .zipWith(
                identities,
                (summand, identity) ->
                    sums.where(summand, terms.holds(name, identity.prepend(all)))),
        rows.ascending(),
        Option.none());
  }

  /** One row needs no variables: they are functions of the bag. */
  private Summand first(Object name, Term all, Summand summand) {
    Array<Term> chosen =
        summand
            .variables()
            .zipWithIndex(
                (variable, i) ->
                    terms.apply(
                        new Symbol(
                            List.of(name, i),
                            variable.isIntegral() ? DataTypes.BIGINT : DataTypes.STRING,
                            true),
                        Array.of(all)));
    Summand row = terms.assign(summand, chosen);
    return new Summand(Array.empty(), sums.exists(summand), row.values());
  }
}
