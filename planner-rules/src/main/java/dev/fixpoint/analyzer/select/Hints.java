package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Hint;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.unresolved.UnresolvedSelect.WrittenHint;
import io.vavr.collection.Array;
import java.util.Set;

/** Puts a SELECT's hints into its plan. As in Spark, a name that matches nothing is no fault. */
final class Hints {
  private static final Set<String> JOIN_HINTS =
      Set.of(
          "BROADCAST",
          "BROADCASTJOIN",
          "MAPJOIN",
          "MERGE",
          "SHUFFLE_MERGE",
          "MERGEJOIN",
          "SHUFFLE_HASH",
          "SHUFFLE_REPLICATE_NL");

  private Hints() {}

  /** The plan of a SELECT before its ORDER BY, with its hints. The first one comes out on top. */
  static LogicalPlan apply(Array<WrittenHint> hints, LogicalPlan select, AnalysisState state) {
    LogicalPlan plan = select;
    for (WrittenHint hint : hints.reverse()) {
      state.context().deadline().check();
      if (JOIN_HINTS.contains(hint.name()) && !hint.arguments().isEmpty()) {
        plan = overNamedItems(hint, plan, state);
      } else {
        Array<Column> columns = plan.output();
        plan =
            new Hint(
                hint.name(), hint.arguments().map(text -> argument(text, columns, state)), plan);
      }
    }
    return plan;
  }

  /** What a FROM item is made of has names of its own, which a hint outside does not see. */
  private static LogicalPlan overNamedItems(
      WrittenHint hint, LogicalPlan plan, AnalysisState state) {
    if (plan instanceof SubqueryAlias item) {
      return hint.arguments().exists(text -> names(text, item.name(), state))
          ? new Hint(hint.name(), Array.empty(), item)
          : item;
    }
    return DeepStack.callFor(
        plan.height(), () -> plan.mapChildren(child -> overNamedItems(hint, child, state)));
  }

  private static boolean names(String text, Array<String> name, AnalysisState state) {
    Array<String> parts = Array.of(unquoted(text).split("\\.", -1));
    return name.takeRight(parts.size()).corresponds(parts, state.settings()::sameName);
  }

  private static Expression argument(String text, Array<Column> columns, AnalysisState state) {
    if (text.matches("\\d{1,9}")) {
      return Literal.of(Integer.parseInt(text));
    }
    String name = unquoted(text);
    Array<Column> named = columns.filter(column -> state.settings().sameName(column.name(), name));
    return named.size() == 1 ? named.head() : Literal.of(name);
  }

  private static String unquoted(String text) {
    return text.replaceAll("^(['\"])(.*)\\1$", "$2").replace("`", "");
  }
}
