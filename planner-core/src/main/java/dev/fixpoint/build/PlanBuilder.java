package dev.fixpoint.build;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.Ordering;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedFilter;
import dev.fixpoint.unresolved.UnresolvedJoin;
import dev.fixpoint.unresolved.UnresolvedLimit;
import dev.fixpoint.unresolved.UnresolvedOneRow;
import dev.fixpoint.unresolved.UnresolvedRelation;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedSetOperation;
import dev.fixpoint.unresolved.UnresolvedSort;
import dev.fixpoint.unresolved.UnresolvedSubqueryAlias;
import dev.fixpoint.unresolved.UnresolvedTableFunction;
import dev.fixpoint.unresolved.UnresolvedValues;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;

/**
 * Builds a plan step by step, for engines that have no SQL. The result is analyzed like a parsed
 * query. A builder is immutable, so one can start many plans, or be joined to itself.
 *
 * <pre>
 * PlanBuilder.table("exam")
 *     .filter(call("&gt;", column("score"), literal(50)))
 *     .aggregate(List.of(column("subject")), column("subject"), alias(call("count", star()), "n"))
 *     .build()
 * </pre>
 */
public final class PlanBuilder {
  private final LogicalPlan plan;

  private PlanBuilder(LogicalPlan plan) {
    this.plan = plan;
  }

  /** Reads a table or a view, by its name with up to two qualifiers. */
  public static PlanBuilder table(String... nameParts) {
    return new PlanBuilder(new UnresolvedRelation(Array.of(nameParts), Span.NONE));
  }

  /** Reads the rows of a function such as {@code range}. */
  public static PlanBuilder tableFunction(String name, Expression... arguments) {
    return new PlanBuilder(
        new UnresolvedTableFunction(Array.of(name), Array.of(arguments), Span.NONE));
  }

  /** Reads rows that are written out, each with a value for each column. */
  public static PlanBuilder values(
      List<String> columnNames, List<? extends List<? extends Expression>> rows) {
    if (columnNames.isEmpty()
        || rows.isEmpty()
        || rows.stream().anyMatch(row -> row.size() != columnNames.size())) {
      throw new IllegalArgumentException(
          "there must be rows, each with one value for each of " + columnNames);
    }
    return new PlanBuilder(
        new UnresolvedValues(
            Array.ofAll(columnNames), Array.ofAll(rows).flatMap(row -> row), Span.NONE));
  }

  /** Reads one row without columns, as a SELECT without FROM does. */
  public static PlanBuilder oneRow() {
    return new PlanBuilder(new UnresolvedOneRow(Span.NONE));
  }

  /** Goes on from a plan, which may be parsed, built or analyzed. */
  public static PlanBuilder from(LogicalPlan plan) {
    return new PlanBuilder(plan);
  }

  /** Gives the columns a qualifier, and new names if any are given. */
  public PlanBuilder as(String alias, String... columnNames) {
    return new PlanBuilder(
        new UnresolvedSubqueryAlias(alias, Array.of(columnNames), plan, Span.NONE));
  }

  public PlanBuilder filter(Expression condition) {
    return new PlanBuilder(new UnresolvedFilter(condition, plan, Span.NONE));
  }

  /** Gives these columns, as a select list does; see {@link Terms} for the items. */
  public PlanBuilder select(Expression... items) {
    return block(false, Array.of(items), UnresolvedSelect.Clauses.NONE);
  }

  /**
   * Gives one row of the items for each group. The keys are in the result only if they are items.
   */
  public PlanBuilder aggregate(List<? extends Expression> keys, Expression... items) {
    UnresolvedSelect.Clauses grouping = UnresolvedSelect.Clauses.groupedBy(Array.ofAll(keys));
    return block(false, Array.of(items), keys.isEmpty() ? asOneGroup(grouping) : grouping);
  }

  public PlanBuilder distinct() {
    return block(true, Array.of(Terms.star()), UnresolvedSelect.Clauses.NONE);
  }

  public PlanBuilder crossJoin(PlanBuilder right) {
    return join(JoinType.INNER, right, UnresolvedJoin.Criteria.NONE, false);
  }

  /** Joins by any of the types that SQL has, which MARK and SINGLE are not. */
  public PlanBuilder join(JoinType type, PlanBuilder right, Expression condition) {
    return join(type, right, UnresolvedJoin.Criteria.on(condition), false);
  }

  /** Joins on the columns that have these names on both sides, and gives each of them once. */
  public PlanBuilder joinUsing(JoinType type, PlanBuilder right, String... columnNames) {
    Array<UnresolvedAttribute> columns =
        Array.of(columnNames).map(name -> new UnresolvedAttribute(Array.of(name), Span.NONE));
    return join(type, right, UnresolvedJoin.Criteria.using(columns), false);
  }

  /** Joins each row to the rows of a plan that may use its columns. */
  public PlanBuilder lateralJoin(PlanBuilder right) {
    return join(JoinType.INNER, right, UnresolvedJoin.Criteria.NONE, true);
  }

  /** Like the other set operations, it matches columns by position. */
  public PlanBuilder unionAll(PlanBuilder other) {
    return combine(UnresolvedSetOperation.Type.UNION, true, other);
  }

  public PlanBuilder union(PlanBuilder other) {
    return combine(UnresolvedSetOperation.Type.UNION, false, other);
  }

  public PlanBuilder intersectAll(PlanBuilder other) {
    return combine(UnresolvedSetOperation.Type.INTERSECT, true, other);
  }

  public PlanBuilder intersect(PlanBuilder other) {
    return combine(UnresolvedSetOperation.Type.INTERSECT, false, other);
  }

  public PlanBuilder exceptAll(PlanBuilder other) {
    return combine(UnresolvedSetOperation.Type.EXCEPT, true, other);
  }

  public PlanBuilder except(PlanBuilder other) {
    return combine(UnresolvedSetOperation.Type.EXCEPT, false, other);
  }

  /** Sorts by keys such as {@code SortOrder.descending(column("score"))}. */
  public PlanBuilder orderBy(SortOrder... keys) {
    return new PlanBuilder(
        new UnresolvedSort(new Ordering(Array.of(keys), true, 0), plan, Span.NONE));
  }

  public PlanBuilder limit(int rows) {
    return new PlanBuilder(
        new UnresolvedLimit(Option.some(Terms.literal(rows)), Option.none(), plan, Span.NONE));
  }

  public PlanBuilder offset(int rows) {
    return new PlanBuilder(
        new UnresolvedLimit(Option.none(), Option.some(Terms.literal(rows)), plan, Span.NONE));
  }

  /** The plan, to be analyzed. */
  public LogicalPlan build() {
    return plan;
  }

  /** HAVING makes all rows one group, even if no item is an aggregate. */
  private static UnresolvedSelect.Clauses asOneGroup(UnresolvedSelect.Clauses clauses) {
    return new UnresolvedSelect.Clauses(
        clauses.groupBy(),
        Option.some(Terms.literal(true)),
        clauses.windows(),
        clauses.qualify(),
        clauses.ordering());
  }

  private PlanBuilder block(
      boolean distinct, Array<Expression> items, UnresolvedSelect.Clauses clauses) {
    return new PlanBuilder(
        new UnresolvedSelect(
            UnresolvedSelect.Form.SELECT, distinct, items, clauses, plan, Span.NONE));
  }

  private PlanBuilder join(
      JoinType type, PlanBuilder right, UnresolvedJoin.Criteria criteria, boolean lateral) {
    if (type == JoinType.MARK || type == JoinType.SINGLE) {
      throw new IllegalArgumentException(
          "only the optimizer makes " + type + " joins; use a subquery");
    }
    return new PlanBuilder(
        new UnresolvedJoin(type, plan, right.plan, criteria, lateral, Span.NONE));
  }

  private PlanBuilder combine(UnresolvedSetOperation.Type type, boolean all, PlanBuilder other) {
    return new PlanBuilder(
        new UnresolvedSetOperation(type, all, Array.of(plan, other.plan), Span.NONE));
  }
}
