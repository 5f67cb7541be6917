package dev.fixpoint.compare.witness;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.compare.rows.FilledTables;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.rows.RowDeriver;
import dev.fixpoint.compare.rows.TypeValues;
import dev.fixpoint.compare.run.PossibleResults;
import dev.fixpoint.compare.run.Result;
import dev.fixpoint.compare.run.ResultColumns;
import dev.fixpoint.compare.run.Row;
import dev.fixpoint.compare.run.RowEquality;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Volatility;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.optimizer.Optimizer;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.tree.Trait;
import io.vavr.Lazy;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks for rows on which one query gives a result that the other cannot. The rows are derived from
 * the queries' conditions. Optimized plans screen and shrink them, since those run much faster, and
 * the given plans have the last word.
 */
public final class WitnessSearch {
  private static final Duration LONGEST_TRIAL = Duration.ofMillis(700);
  private static final int TRIALS_PER_LARGE_ONE = 5;

  private enum Difference {
    NONE,
    ORDER,
    ROWS
  }

  private final Array<LogicalPlan> plans;
  private final Array<LogicalPlan> comparable;
  private final DeclaredConstraints constraints;
  private final Deadline end;
  private final Instant now = Instant.now();
  private final Option<String> obstacle;
  private final Lazy<Array<LogicalPlan>> fast;
  private final RowDeriver deriver;
  private final RowEquality equality;
  private final boolean hasChoices;
  private Option<FilledTables> inOtherOrder = Option.none();
  private int trials;
  private int withRows;
  private int failed;

  /** Shrinking and confirming a witness may go on until the end. */
  public WitnessSearch(
      LogicalPlan first, LogicalPlan second, DeclaredConstraints constraints, Deadline end) {
    this.plans = Array.of(first, second).map(plan -> atTime(plan, now));
    this.comparable =
        plans.zipWith(plans.reverse(), (plan, other) -> ResultColumns.comparableWith(other, plan));
    this.constraints = constraints;
    this.end = end;
    this.obstacle = obstacleIn(plans);
    this.fast = Lazy.of(() -> comparable.map(plan -> optimized(plan, end)));
    this.deriver = new RowDeriver(plans.map(constraints::withAllConditions), TypeValues::of);
    this.equality = new RowEquality(comparable.head(), comparable.last());
    this.hasChoices = plans.exists(PossibleResults::mayBeSeveral);
  }

  /**
   * Tries further sets of rows. A difference in order alone ends the search only if that is wanted.
   */
  public Option<Witness> find(int mostTrials, Deadline deadline, boolean orderSuffices) {
    int last = plans.forAll(plan -> PlanTables.of(plan).isEmpty()) ? 1 : trials + mostTrials;
    while (obstacle.isEmpty()
        && trials < last
        && !hasPassed(deadline)
        && !(orderSuffices && inOtherOrder.isDefined())) {
      for (FilledTables tables : candidate(trials++)) {
        Difference difference = trial(tables);
        if (difference == Difference.ORDER
            && inOtherOrder.forAll(old -> old.rowCount() > tables.rowCount())) {
          inOtherOrder = Option.some(tables);
        }
        Option<Witness> witness =
            difference == Difference.ROWS ? witness(tables, difference) : Option.none();
        if (witness.isDefined()) {
          return witness;
        }
      }
    }
    return orderSuffices
        ? inOtherOrder.flatMap(tables -> witness(tables, Difference.ORDER))
        : Option.none();
  }

  /**
   * Rows that only come in another order. Under a limit, more rows would differ as a bag, and only
   * those are a witness.
   */
  public Option<Witness> differenceInOrder() {
    return inOtherOrder
        .filter(tables -> !plans.exists(plan -> plan.contains(Trait.LIMIT)))
        .flatMap(tables -> witness(tables, Difference.ORDER));
  }

  /** What was tried, in words. */
  public String account() {
    return obstacle.getOrElse(
        () ->
            "of %d sets of rows derived from the queries, %d gave a result with rows, and %d made a query fail%s"
                .formatted(
                    trials,
                    withRows,
                    failed,
                    inOtherOrder.isDefined()
                        ? "; on some the order differs, but on none the rows"
                        : ""));
  }

  private Option<FilledTables> candidate(int trial) {
    boolean many =
        trial % TRIALS_PER_LARGE_ONE == TRIALS_PER_LARGE_ONE - 1 && deriver.needsManyRows();
    return constraints.completed(
        trial == 0 ? new FilledTables(Array.empty()) : deriver.derive(trial, many));
  }

  private Difference trial(FilledTables tables) {
    Deadline deadline = Deadline.after(LONGEST_TRIAL);
    Option<Array<Array<List<@Nullable Object>>>> results = run(fast.get(), tables, deadline);
    failed += results.isEmpty() ? 1 : 0;
    withRows += results.exists(both -> both.exists(rows -> !rows.isEmpty())) ? 1 : 0;
    return results.map(both -> differenceOf(both, tables, deadline)).getOrElse(Difference.NONE);
  }

  /** The given plans may fail where the optimized do not, so a last resort shrinks with those. */
  private Option<Witness> witness(FilledTables tables, Difference difference) {
    FilledTables small =
        WitnessShrinker.shrink(tables, candidate -> shows(difference, fast.get(), candidate));
    if (!shows(difference, comparable, small, end)) {
      if (!shows(difference, comparable, tables)) {
        return Option.none();
      }
      small = WitnessShrinker.shrink(tables, candidate -> shows(difference, comparable, candidate));
    }
    FilledTables found = small;
    return run(plans, found, Deadline.after(LONGEST_TRIAL.multipliedBy(2)))
        .map(results -> new Witness(found, plans, results, difference == Difference.ORDER));
  }

  private boolean shows(Difference difference, Array<LogicalPlan> pair, FilledTables tables) {
    return !hasPassed(end) && shows(difference, pair, tables, Deadline.after(LONGEST_TRIAL));
  }

  private boolean shows(
      Difference difference, Array<LogicalPlan> pair, FilledTables tables, Deadline deadline) {
    return constraints.areKeptBy(tables)
        && run(pair, tables, deadline)
            .exists(both -> differenceOf(both, tables, deadline) == difference);
  }

  private Difference differenceOf(
      Array<Array<List<@Nullable Object>>> results, FilledTables tables, Deadline deadline) {
    List<Row> first = results.head().map(Row::new).asJava();
    List<Row> second = results.last().map(Row::new).asJava();
    if (plans.head().output().size() != plans.last().output().size()) {
      return first.isEmpty() && second.isEmpty() ? Difference.NONE : Difference.ROWS;
    }
    Lazy<Array<PossibleResults>> possible =
        fast.map(pair -> pair.map(plan -> new PossibleResults(tables.under(plan), deadline)));
    Predicate<BiPredicate<List<Row>, Result>> isImpossible =
        fits ->
            possible.get().head().noneIs(result -> fits.test(second, result))
                || possible.get().last().noneIs(result -> fits.test(first, result));
    if (!equality.fitAsBag(first, new Result(List.of(second)))) {
      return !hasChoices || isImpossible.test(equality::fitAsBag)
          ? Difference.ROWS
          : Difference.NONE;
    }
    boolean differsInOrder =
        !first.equals(second)
            && plans.forAll(plan -> plan.contains(Trait.SORT))
            && possible.get().forAll(each -> each.first().exists(Result::isOrdered))
            && isImpossible.test(equality::fit);
    return differsInOrder ? Difference.ORDER : Difference.NONE;
  }

  /** None if a plan fails on the rows, or takes too long. */
  private Option<Array<Array<List<@Nullable Object>>>> run(
      Array<LogicalPlan> pair, FilledTables tables, Deadline deadline) {
    Interpreter interpreter = Interpreter.create().withQueryStart(now).withDeadline(deadline);
    try {
      return Option.some(pair.map(plan -> interpreter.run(tables.under(plan))));
    } catch (SqlException e) {
      return Option.none();
    }
  }

  private static LogicalPlan optimized(LogicalPlan plan, Deadline deadline) {
    try {
      return Optimizer.standard().withStrict(true).optimize(plan, change -> {}, deadline);
    } catch (SqlException outOfTime) {
      return plan;
    }
  }

  /**
   * The plan with {@code current_date} and its like as constants, from which rows can be derived.
   */
  private static LogicalPlan atTime(LogicalPlan plan, Instant time) {
    Environment clock =
        new Environment() {
          @Override
          public Instant queryStart() {
            return time;
          }
        };
    return plan.transformAllExpressions(
        part ->
            part instanceof Call call
                    && call.routine().volatility() == Volatility.CONSTANT_WITHIN_QUERY
                    && call.arguments().forAll(Expression::isFoldable)
                ? evaluated(call, clock)
                : part);
  }

  private static Expression evaluated(Call call, Environment clock) {
    try {
      return new Literal(call.evaluate(clock), call.type());
    } catch (SqlException fails) {
      return call;
    }
  }

  private static Option<String> obstacleIn(Array<LogicalPlan> plans) {
    if (!plans.forAll(LogicalPlan::isDeterministic)) {
      return Option.some("a nondeterministic call gives other values in each run");
    }
    Array<LogicalPlan> nodes = plans.flatMap(PlanTables::nodes);
    if (nodes.exists(
        node ->
            node.children().isEmpty()
                && (node.contains(Trait.SCAN) || node.contains(Trait.FOREIGN)))) {
      return Option.some("a query reads a source that cannot be given other rows");
    }
    Array<Table> tables =
        nodes.filter(Relation.class::isInstance).map(node -> ((Relation) node).table());
    return Option.when(
        tables.distinctBy(table -> Relation.of(table, new ColumnIds(0))).size()
            > tables.distinctBy(Table::name).size(),
        "the queries read two versions of one table");
  }

  /** An interrupt is thrown on. */
  private static boolean hasPassed(Deadline deadline) {
    Deadline.NONE.check();
    try {
      deadline.check();
      return false;
    } catch (SqlException passed) {
      return true;
    }
  }
}
