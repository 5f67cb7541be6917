package dev.fixpoint.compare.proof;

import dev.fixpoint.compare.logic.Summand;
import dev.fixpoint.compare.logic.Summations;
import dev.fixpoint.compare.logic.Term;
import dev.fixpoint.compare.logic.TermFactory;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.function.Function;

/** Translates a join. An outer join is its matches, plus the rows for which no match exists. */
final class JoinTerms {
  private final Summations sums;
  private final TermFactory terms;
  private final JoinPlan join;
  private final RowScope outer;

  JoinTerms(Summations sums, JoinPlan join, RowScope outer) {
    this.sums = sums;
    this.terms = sums.terms();
    this.join = join;
    this.outer = outer;
  }

  /** The right side is a function of the left row, as it is in a lateral join. */
  Array<Summand> of(Array<Summand> left, Function<RowScope, Array<Summand>> right) {
    Array<Summand> fromLeft =
        join.type() == JoinType.RIGHT
            ? Array.empty()
            : left.flatMap(
                row -> {
                  RowScope scope = outer.with(join.left().output(), row.values());
                  return joined(row, matches(scope, join.right(), right.apply(scope)), scope);
                });
    if (!join.type().padsLeft()) {
      return fromLeft;
    }
    Array<Summand> fromRight =
        right
            .apply(outer)
            .flatMap(
                row -> {
                  Array<Summand> matches =
                      matches(outer.with(join.right().output(), row.values()), join.left(), left);
                  return join.type() == JoinType.RIGHT
                      ? preserving(row, matches, join.left())
                      : Array.of(unmatched(row, matches, join.left()));
                });
    int width = join.right().output().size();
    return fromLeft.appendAll(
        fromRight.map(
            row -> row.withValues(row.values().drop(width).appendAll(row.values().take(width)))));
  }

  private Array<Summand> matches(RowScope scope, LogicalPlan side, Array<Summand> rows) {
    return sums.simplify(
        rows.map(
            row ->
                sums.where(row, scope.with(side.output(), row.values()).isTrue(join.condition()))));
  }

  private Array<Summand> joined(Summand row, Array<Summand> matches, RowScope scope) {
    return switch (join.type()) {
      case INNER -> pairs(row, matches);
      case SEMI -> Array.of(sums.where(row, sums.exists(matches)));
      case ANTI -> Array.of(sums.where(row, terms.not(sums.exists(matches))));
      case MARK -> Array.of(row.withValues(row.values().append(mark(matches, scope))));
      default -> preserving(row, matches, join.right());
    };
  }

  private Term mark(Array<Summand> matches, RowScope scope) {
    Function<Summand, RowScope> pair = match -> scope.with(join.right().output(), match.values());
    Term isTrue =
        sums.exists(
            matches.map(match -> sums.where(match, pair.apply(match).isTrue(join.markTest()))));
    Term mayBeTrue =
        sums.exists(
            matches.map(
                match -> sums.where(match, terms.not(pair.apply(match).isFalse(join.markTest())))));
    return scope.threeValued(isTrue, terms.not(mayBeTrue));
  }

  private Array<Summand> pairs(Summand row, Array<Summand> matches) {
    return matches.map(
        match -> sums.merge(row, match).withValues(row.values().appendAll(match.values())));
  }

  /** With at most one match it stays one summand, so a chain of such joins does not double. */
  private Array<Summand> preserving(Summand row, Array<Summand> matches, LogicalPlan padded) {
    if (matches.size() == 1 && matches.head().isSingle()) {
      Summand match = matches.head();
      return Array.of(
          row.withValues(
              row.values()
                  .appendAll(
                      match
                          .values()
                          .map(
                              value ->
                                  terms.choose(match.condition(), value, terms.nullValue())))));
    }
    return pairs(row, matches).append(unmatched(row, matches, padded));
  }

  private Summand unmatched(Summand row, Array<Summand> matches, LogicalPlan padded) {
    return sums.where(row, terms.not(sums.exists(matches)))
        .withValues(row.values().appendAll(padded.output().map(column -> terms.nullValue())));
  }
}
