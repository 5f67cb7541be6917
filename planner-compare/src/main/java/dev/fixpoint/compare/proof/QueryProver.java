package dev.fixpoint.compare.proof;

import dev.fixpoint.compare.logic.OutOfReach;
import dev.fixpoint.compare.logic.Summations;
import dev.fixpoint.compare.logic.TermFactory;
import dev.fixpoint.compare.run.ResultColumns;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.optimizer.Optimizer;
import dev.fixpoint.plan.CanonicalForm;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Proves that two queries have the same possible results, on all data that keeps the tables'
 * declarations and on which neither fails. It never looks at rows.
 */
public final class QueryProver {
  /** How far a proof got. */
  public enum Reach {
    /** The rows are the same, and so is their order if both queries promise one. */
    SAME_RESULTS,
    /** The rows are the same as a bag; of their order nothing was shown. */
    SAME_ROWS,
    NOTHING
  }

  /** How far a proof got, and in words how, or why no further. */
  public record Attempt(Reach reach, String account) {}

  private QueryProver() {}

  /**
   * Tries the plans as they are, and then as the optimizer leaves them. Each gets half the time.
   */
  public static Attempt prove(LogicalPlan first, LogicalPlan second, Duration time) {
    Deadline end = Deadline.after(time);
    Attempt direct = attempt(first, second, plan -> plan, Deadline.after(time.dividedBy(2)));
    if (direct.reach() == Reach.SAME_RESULTS
        || !first.isDeterministic()
        || !second.isDeterministic()) {
      return direct;
    }
    Optimizer optimizer = Optimizer.standard().withStrict(true);
    Attempt optimized =
        attempt(first, second, plan -> optimizer.optimize(plan, change -> {}, end), end);
    return optimized.reach().compareTo(direct.reach()) < 0
        ? new Attempt(optimized.reach(), optimized.account() + " after optimization")
        : direct;
  }

  private static Attempt attempt(
      LogicalPlan first,
      LogicalPlan second,
      UnaryOperator<LogicalPlan> prepare,
      Deadline deadline) {
    try {
      LogicalPlan left = prepare.apply(first);
      LogicalPlan right = prepare.apply(second);
      if (CanonicalForm.of(left).equals(CanonicalForm.of(right))) {
        return new Attempt(Reach.SAME_RESULTS, "the plans have one canonical form");
      } else if (!left.isDeterministic() || !right.isDeterministic()) {
        return new Attempt(Reach.NOTHING, "a query makes a nondeterministic call");
      } else if (left.output().size() != right.output().size()) {
        return new Attempt(Reach.NOTHING, "the numbers of columns differ");
      }
      Reach reach =
          compare(
              Synonyms.unify(PushedLimits.removeFrom(left)),
              Synonyms.unify(PushedLimits.removeFrom(right)),
              new Summations(new TermFactory(deadline)));
      return new Attempt(
          reach,
          switch (reach) {
            case SAME_RESULTS -> "the solver proved the normal forms equal";
            case SAME_ROWS -> "the solver proved the rows equal, but not their order";
            case NOTHING -> "the solver could not show that the normal forms are equal";
          });
    } catch (OutOfReach e) {
      return new Attempt(Reach.NOTHING, String.valueOf(e.getMessage()));
    } catch (SqlException e) {
      Deadline.NONE.check();
      return new Attempt(
          Reach.NOTHING,
          e.errorClass().equals("CANCELLED") ? "the time ran out" : e.diagnostic().message());
    } catch (StackOverflowError e) {
      return new Attempt(Reach.NOTHING, "a query is nested too deeply");
    }
  }

  private static Reach compare(LogicalPlan first, LogicalPlan second, Summations sums) {
    TableTerms tables = new TableTerms(sums.terms(), Array.of(first, second));
    PlanTerms ours = new PlanTerms(sums, tables);
    PlanTerms theirs = new PlanTerms(sums, tables);
    SortedBag left = ours.of(ResultColumns.comparableWith(second, first)).withoutIdleKeys();
    SortedBag right = theirs.of(ResultColumns.comparableWith(first, second)).withoutIdleKeys();
    BagEquality equality = new BagEquality(sums);
    boolean sortAlike = left.ascending().equals(right.ascending());
    Function<SortedBag, Option<List<Long>>> cutOf =
        rows -> rows.limit().map(cut -> List.of(cut.offset(), cut.count()));
    if (sortAlike && cutOf.apply(left).equals(cutOf.apply(right))) {
      if (equality.holds(left.summands(), right.summands())) {
        return Reach.SAME_RESULTS;
      } else if (left.limit().isDefined() || left.ascending().isEmpty()) {
        return Reach.NOTHING;
      }
    }
    left = ours.applyLimit(left).withoutIdleKeys();
    right = theirs.applyLimit(right).withoutIdleKeys();
    if (!equality.holds(left.withoutOrder(), right.withoutOrder())) {
      return Reach.NOTHING;
    }
    boolean agreeInOrder =
        left.ascending().isEmpty()
            || right.ascending().isEmpty()
            || (left.ascending().equals(right.ascending())
                && equality.holds(left.summands(), right.summands()));
    return agreeInOrder ? Reach.SAME_RESULTS : Reach.SAME_ROWS;
  }
}
