package dev.fixpoint.testkit;

import dev.fixpoint.compare.QueryComparer;
import dev.fixpoint.compare.QueryVerdict;
import dev.fixpoint.sql.Planner;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * Asserts that a rewritten query means what the old one did.
 *
 * <pre>assertQuery(planner, before).isEquivalentTo(after);</pre>
 */
public final class QueryAssert {
  private final QueryComparer comparer;
  private final String sql;

  private QueryAssert(QueryComparer comparer, String sql) {
    this.comparer = comparer;
    this.sql = sql;
  }

  public static QueryAssert assertQuery(Planner planner, String sql) {
    return new QueryAssert(QueryComparer.of(planner), sql);
  }

  /** Sets after how long a pair is undecided; ten seconds by default. */
  public QueryAssert within(Duration limit) {
    return new QueryAssert(comparer.withTimeLimit(limit), sql);
  }

  /** Holds only with a proof. */
  public QueryAssert isEquivalentTo(String other) {
    return require(other, QueryVerdict.Equivalent.class::isInstance, "be proved equivalent");
  }

  /** Holds with a proof, and also if the pair is undecided. */
  public QueryAssert hasNoKnownDifferenceFrom(String other) {
    return require(
        other, verdict -> !(verdict instanceof QueryVerdict.Different), "give the same results");
  }

  /** Holds only with a witness. */
  public QueryAssert differsFrom(String other) {
    return require(other, QueryVerdict.Different.class::isInstance, "be shown to differ");
  }

  private QueryAssert require(String other, Predicate<QueryVerdict> isWanted, String wish) {
    QueryVerdict verdict = comparer.compare(sql, other);
    if (!isWanted.test(verdict)) {
      throw new AssertionError(
          "These queries should " + wish + ":\n" + sql.indent(2) + other.indent(2) + verdict);
    }
    return this;
  }
}
