package dev.fixpoint.testkit.check;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.rule.RuleChange;
import dev.fixpoint.rule.RuleListener;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of rules over a plan, with each change that they made, and what stopped them if anything
 * did.
 */
public final class Rewrite {
  private static final int MAX_GROWTH_IN_HEIGHT = 150;
  private static final int MAX_GROWTH_IN_SIZE = 200;
  private static final int CHANGES_TO_NAME = 30;

  private final LogicalPlan before;
  private final boolean strict;
  private final List<RuleChange> changes = new ArrayList<>();
  private LogicalPlan after;
  private @Nullable Throwable failure;

  private Rewrite(LogicalPlan before, boolean strict) {
    this.before = before;
    this.after = before;
    this.strict = strict;
  }

  static Rewrite run(Subject.Rewriter rewriter, LogicalPlan plan, boolean strict) {
    Rewrite rewrite = new Rewrite(plan, strict);
    try {
      rewrite.after = rewriter.apply(plan, strict, rewrite.listener());
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      // The executor wraps what a rule throws.
      rewrite.failure = e instanceof SqlException && e.getCause() != null ? e.getCause() : e;
    }
    return rewrite;
  }

  public LogicalPlan before() {
    return before;
  }

  public LogicalPlan after() {
    return after;
  }

  public boolean isStrict() {
    return strict;
  }

  public List<RuleChange> changes() {
    return changes;
  }

  /** The plan after, unless it is broken. */
  LogicalPlan validAfter() {
    return malformation(before, after).isEmpty() ? after : before;
  }

  boolean fired() {
    return !changes.isEmpty() || failure != null;
  }

  /** That the rules never came to rest. */
  Option<Fault> endlessness(Check check) {
    if (!(failure instanceof SqlException e
        && String.valueOf(e.getMessage()).contains("does not converge"))) {
      return Option.none();
    }
    Array<String> rules =
        Array.ofAll(changes).takeRight(CHANGES_TO_NAME).map(RuleChange::rule).distinct().sorted();
    String company = check == Check.CONVERGENCE ? "" : " among the built-in rules";
    return Option.some(
        new Fault(
            check,
            "does not converge" + company,
            "These rules keep firing: " + rules.mkString(", ")));
  }

  /** That the rules did not end with a plan that can stand for the one that they got. */
  Option<Fault> malformation() {
    Option<Fault> endless = endlessness(Check.CONVERGENCE);
    if (endless.isDefined()) {
      return endless;
    }
    for (RuleChange change : changes) {
      Option<Fault> fault = malformation(change.before(), change.after());
      if (fault.isDefined()) {
        return fault;
      }
    }
    return failure == null
        ? Option.none()
        : Option.some(new Fault(Check.SCHEMA, "throws an exception", failure.toString(), failure));
  }

  static Option<Fault> malformation(LogicalPlan before, LogicalPlan after) {
    Array<String> violations = PlanInvariants.violations(after);
    if (!violations.isEmpty()) {
      return Option.some(
          new Fault(Check.SCHEMA, "breaks a plan invariant", violations.mkString("\n")));
    }
    boolean same =
        before
            .output()
            .corresponds(
                after.output(),
                (old, now) ->
                    old.equals(now)
                        && old.name().equals(now.name())
                        && old.type().equals(now.type()));
    return same
        ? Option.none()
        : Option.some(
            new Fault(
                Check.SCHEMA,
                "changes the schema",
                "Schema before: " + schemaOf(before) + "\nSchema after:  " + schemaOf(after)));
  }

  private static String schemaOf(LogicalPlan plan) {
    return plan.output().map(column -> column + " " + column.type()).mkString(", ");
  }

  private RuleListener listener() {
    return new RuleListener() {
      @Override
      public void onChange(RuleChange change) {
        record(change);
      }

      @Override
      public void onCutShort(SqlException reason) {
        throw reason;
      }
    };
  }

  /** A plan that grows with each change would exhaust the memory before the executor gives up. */
  private void record(RuleChange change) {
    changes.add(change);
    after = change.after();
    if (after.height() > before.height() + MAX_GROWTH_IN_HEIGHT
        || after.size() > (long) before.size() * MAX_GROWTH_IN_SIZE) {
      throw SqlException.internal("the plan keeps growing, and does not converge");
    }
  }
}
