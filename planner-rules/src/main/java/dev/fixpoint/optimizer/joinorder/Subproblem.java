package dev.fixpoint.optimizer.joinorder;

import static java.lang.Math.min;

import dev.fixpoint.cost.Estimate;
import dev.fixpoint.optimizer.joingraph.JoinInput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The best candidates so far for one set of inputs. Grouping trades cost for rows, so besides the
 * cheapest plain candidate it keeps a few that no other beats in both.
 */
final class Subproblem {
  private static final int MAX_REDUCED = 2;

  /** A candidate must have this much fewer rows than a cheaper one to be kept beside it. */
  private static final double FEWER_ROWS = 0.7;

  final long inputs;

  /** The inputs that an equality connects with these. */
  final long keyedNeighbors;

  /** The inputs that any conjunct connects with these. */
  final long neighbors;

  /** The dependent input, if that is all there is. */
  final @Nullable JoinInput dependent;

  /** All plain candidates share one estimate, so that the search cannot chase the lowest guess. */
  @Nullable Estimate plainEstimate;

  /** The least that these inputs add to the cost of any larger plan, once all offers are made. */
  double floor;

  private @Nullable Candidate plain;
  private Demands.@Nullable Carried carried;
  private @Nullable List<Candidate> all;
  private final List<Candidate> reduced = new ArrayList<>();

  Subproblem(long inputs, long keyedNeighbors, long neighbors, @Nullable JoinInput dependent) {
    this.inputs = inputs;
    this.keyedNeighbors = keyedNeighbors;
    this.neighbors = neighbors;
    this.dependent = dependent;
  }

  @Nullable Candidate plain() {
    return plain;
  }

  Demands.Carried carried(Demands demands) {
    if (carried == null) {
      carried = demands.carriedBy(inputs);
    }
    return carried;
  }

  /** A snapshot, which later offers leave as it is. */
  List<Candidate> candidates() {
    if (all == null) {
      all = new ArrayList<>(reduced.size() + 1);
      if (plain != null) {
        all.add(plain);
      }
      all.addAll(reduced);
    }
    return all;
  }

  /** The cost beyond which a candidate is worse than grouping one that is known. */
  double ceiling() {
    double ceiling = plain == null ? Double.POSITIVE_INFINITY : plain.cost() + plain.rows();
    for (Candidate candidate : reduced) {
      ceiling = min(ceiling, candidate.cost() + candidate.rows());
    }
    return ceiling;
  }

  void offer(Candidate candidate) {
    if (candidate.isPlain()) {
      if (plain == null || candidate.cost() < plain.cost()) {
        plain = candidate;
        all = null;
        reduced.removeIf(other -> beats(candidate, other));
      }
    } else if ((plain == null || !beats(plain, candidate)) && !isBeaten(candidate)) {
      reduced.removeIf(other -> beats(candidate, other));
      reduced.add(candidate);
      all = null;
      if (reduced.size() > MAX_REDUCED) {
        reduced.sort(Comparator.comparingDouble(Candidate::rows));
        reduced.remove(
            reduced.get(1).cost() + reduced.get(1).rows()
                    < reduced.get(2).cost() + reduced.get(2).rows()
                ? 2
                : 1);
      }
    }
  }

  private boolean isBeaten(Candidate candidate) {
    for (Candidate other : reduced) {
      if (beats(other, candidate)) {
        return true;
      }
    }
    return false;
  }

  private static boolean beats(Candidate first, Candidate second) {
    return first.cost() <= second.cost() && FEWER_ROWS * first.rows() <= second.rows();
  }
}
