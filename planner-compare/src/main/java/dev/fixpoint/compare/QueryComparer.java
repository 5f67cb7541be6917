package dev.fixpoint.compare;

import dev.fixpoint.compare.proof.QueryProver;
import dev.fixpoint.compare.witness.DeclaredConstraints;
import dev.fixpoint.compare.witness.SqlText;
import dev.fixpoint.compare.witness.Witness;
import dev.fixpoint.compare.witness.WitnessSearch;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.time.Duration;
import java.util.List;

/**
 * Decides whether two queries are the same. Columns count by position, and their names do not.
 * Order counts if both queries promise one. It is immutable, and reads none of the tables' own
 * rows.
 *
 * <pre>
 * QueryComparer.of(planner).compare("SELECT a FROM t WHERE a > 1", "SELECT a FROM t WHERE a >= 2")
 * </pre>
 */
public final class QueryComparer {
  private static final Duration DEFAULT_TIME_LIMIT = Duration.ofSeconds(10);

  /** Most slips show on the first sets of rows, which cost less than a proof that fails. */
  private static final int QUICK_TRIALS = 30;

  private static final int ALL_TRIALS = 20_000;

  private final Planner planner;
  private final Duration timeLimit;

  private QueryComparer(Planner planner, Duration timeLimit) {
    this.planner = planner;
    this.timeLimit = timeLimit;
  }

  /** The planner analyzes SQL, and finds the tables that foreign keys refer to. */
  public static QueryComparer of(Planner planner) {
    return new QueryComparer(planner, DEFAULT_TIME_LIMIT);
  }

  /** Sets after how long a pair is undecided; ten seconds by default. */
  public QueryComparer withTimeLimit(Duration limit) {
    if (limit.isNegative() || limit.isZero()) {
      throw new IllegalArgumentException("a time limit is positive, not " + limit);
    }
    return new QueryComparer(planner, limit);
  }

  /** Throws a {@link SqlException} if either is not a valid query. */
  public QueryVerdict compare(String first, String second) {
    return compare(planner.analyze(first).plan(), planner.analyze(second).plan());
  }

  /** Compares analyzed or optimized plans. Throws a {@link SqlException} for a write. */
  public QueryVerdict compare(LogicalPlan first, LogicalPlan second) {
    Deadline end = Deadline.after(share(95));
    Deadline endOfSearch = Deadline.after(share(80));
    Array<LogicalPlan> plans = Array.of(first, second).map(QueryComparer::overEmptyTables);
    DeclaredConstraints constraints = new DeclaredConstraints(planner, plans);
    WitnessSearch search = new WitnessSearch(plans.head(), plans.last(), constraints, end);
    for (Witness witness : search.find(QUICK_TRIALS, Deadline.after(share(15)), false)) {
      return different(witness);
    }
    QueryProver.Attempt proof =
        QueryProver.prove(
            constraints.withChecks(plans.head()), constraints.withChecks(plans.last()), share(35));
    if (proof.reach() == QueryProver.Reach.SAME_RESULTS) {
      return new QueryVerdict.Equivalent(proof.account());
    }
    return search
        .find(ALL_TRIALS, endOfSearch, proof.reach() == QueryProver.Reach.SAME_ROWS)
        .orElse(search::differenceInOrder)
        .map(QueryComparer::different)
        .getOrElse(
            () ->
                new QueryVerdict.Undecided(
                    Array.of("No proof: " + proof.account(), "No witness: " + search.account())));
  }

  private Duration share(int percent) {
    return timeLimit.dividedBy(100).multipliedBy(percent);
  }

  private static LogicalPlan overEmptyTables(LogicalPlan plan) {
    if (plan.contains(Trait.WRITE)) {
      throw new SqlException(
          "UNSUPPORTED_FEATURE", "only queries can be compared, and " + plan.kind() + " writes");
    } else if (!plan.isResolved()) {
      throw new IllegalArgumentException("only analyzed plans can be compared");
    }
    return plan.transformUpWithSubqueries(
        node ->
            node instanceof Relation relation
                ? new Relation(relation.table().withRows(List.of()), relation.output())
                : node);
  }

  private static QueryVerdict different(Witness witness) {
    Array<QueryVerdict.QueryRows> results =
        witness
            .plans()
            .zipWith(
                witness.results(), (plan, rows) -> new QueryVerdict.QueryRows(plan.output(), rows));
    return new QueryVerdict.Different(
        witness.tables().tables().flatMap(SqlText::insert),
        results.head(),
        results.last(),
        witness.onlyInOrder());
  }
}
