package dev.fixpoint.testkit.shrink;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.PlanInvariants;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Takes one step after another to a smaller plan, or smaller tables, for as long as a test holds.
 */
public final class Shrinker {
  private static final int MAX_TESTS = 3_000;

  private Shrinker() {}

  /** A plan that passes the test, and from which no step leads to another that does. */
  public static LogicalPlan shrink(LogicalPlan plan, Predicate<LogicalPlan> test) {
    LogicalPlan smallest = plan;
    int testsLeft = MAX_TESTS;
    Iterator<LogicalPlan> steps = steps(plan);
    while (testsLeft-- > 0 && steps.hasNext()) {
      LogicalPlan candidate = steps.next();
      if (test.test(candidate)) {
        smallest = candidate;
        steps = steps(candidate);
      }
    }
    return smallest;
  }

  /** The valid plans that are one step smaller, the boldest steps first. */
  public static Iterator<LogicalPlan> steps(LogicalPlan plan) {
    Array<Function<LogicalPlan, Iterable<Supplier<LogicalPlan>>>> kinds =
        Array.of(
            NodeSteps::withoutNodes,
            TableSteps::withoutRows,
            NodeSteps::withoutEntries,
            ExpressionSteps::simpler,
            TableSteps::withInputsAsTables,
            TableSteps::withoutColumns,
            TableSteps::withPlainerContents);
    long[] size = sizeOf(plan);
    return kinds
        .iterator()
        .flatMap(kind -> kind.apply(plan))
        .flatMap(Shrinker::ifValid)
        .filter(candidate -> Arrays.compare(sizeOf(candidate), size) < 0);
  }

  public static boolean isSmaller(LogicalPlan plan, LogicalPlan other) {
    return Arrays.compare(sizeOf(plan), sizeOf(other)) < 0;
  }

  /** Measures of a plan, the most important first. Each step lowers them, so shrinking ends. */
  public static long[] sizeOf(LogicalPlan plan) {
    Array<LogicalPlan> nodes = PlanTables.nodes(plan);
    Array<Table> tables = PlanTables.of(plan);
    return new long[] {
      3L * nodes.size() + PlanTables.rowCount(plan),
      plan.size(),
      nodes.map(node -> node.declaredColumns().size()).sum().longValue(),
      tables.map(TableSteps::oddity).sum().longValue()
    };
  }

  /**
   * Steps are taken blindly: a node's constructor or the invariants refuse those that make no
   * sense.
   */
  private static Option<LogicalPlan> ifValid(Supplier<LogicalPlan> step) {
    try {
      LogicalPlan plan = step.get();
      return Option.some(plan)
          .filter(candidate -> PlanInvariants.violations(candidate).isEmpty())
          .filter(candidate -> PlanTables.nodes(candidate).forAll(Shrinker::hasColumns))
          .filter(candidate -> PlanTables.of(candidate).forAll(PlanTables::keepsPromises));
    } catch (RuntimeException e) {
      return Option.none();
    }
  }

  private static boolean hasColumns(LogicalPlan node) {
    return !node.output().isEmpty() || node instanceof Values;
  }
}
