package dev.fixpoint.optimizer;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.StructField;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.Map;

/**
 * A statement that was analyzed and optimized with its parameters left open. It is immutable, and
 * safe to share between threads.
 *
 * <p>It holds what was true when it was prepared: the tables' definitions, the settings, and the
 * user's rights and policies. Whoever caches it must drop it when one of those changes.
 */
public final class PreparedPlan {
  private final Array<StructField> parameters;
  private final LogicalPlan beforeScans;
  private final LogicalPlan plan;
  private final ParameterBinder binder;
  private final QueryContext context;

  PreparedPlan(
      LogicalPlan analyzed,
      Array<StructField> markers,
      ParameterBinder binder,
      QueryContext context) {
    this.parameters = markers;
    this.binder = binder;
    this.beforeScans = binder.optimizeUpToScans(analyzed, context);
    this.plan = binder.finish(beforeScans, context);
    // The deadline and the listener were those of preparing.
    this.context = context.withDeadline(Deadline.NONE).withListener(RuleListener.NONE);
  }

  /** The name and type of each parameter, in the order in which they are first written. */
  public Array<StructField> parameters() {
    return parameters;
  }

  /** The optimized plan, with a {@code Parameter} wherever a value is missing. */
  public LogicalPlan plan() {
    return plan;
  }

  /** The {@link Fingerprint} of {@link #plan}. */
  public String fingerprint() {
    return Fingerprint.of(plan);
  }

  /** As {@link #bind(Map)}, with the values in the order of {@link #parameters}. */
  public LogicalPlan bind(Literal... values) {
    if (values.length > parameters.size()) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE",
          "the statement has "
              + parameters.size()
              + " parameters, but got "
              + values.length
              + " values");
    }
    Map<String, Literal> byName = new HashMap<>();
    for (int i = 0; i < values.length; i++) {
      byName.put(parameters.get(i).name(), values[i]);
    }
    return bind(byName);
  }

  /**
   * The plan for these values, with what they decide folded. The tables' sources are offered the
   * conditions that have become constant, and the rules of {@link Phase#LATE} run on the result.
   *
   * @param values by name; a {@code ?} is named by its 1-based position
   * @throws SqlException UNBOUND_SQL_PARAMETER if a value is missing, INVALID_PARAMETER_VALUE if
   *     one has no parameter or is not exactly a value of its parameter's type, and
   *     INVALID_LIMIT_LIKE_EXPRESSION for a count of rows that is NULL or negative
   */
  public LogicalPlan bind(Map<String, Literal> values) {
    Map<String, Literal> checked =
        ParameterValues.checked(values, parameters, context.settings().getOrElse(Settings.DEFAULT));
    return checked.isEmpty()
        ? plan
        : binder.finish(binder.bind(beforeScans, checked, context), context);
  }

  @Override
  public String toString() {
    return plan.toString();
  }
}
