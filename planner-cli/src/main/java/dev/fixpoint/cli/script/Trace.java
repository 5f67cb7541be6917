package dev.fixpoint.cli.script;

import dev.fixpoint.rule.RuleChange;
import dev.fixpoint.rule.RuleListener;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What the rules did to one statement. */
public final class Trace implements RuleListener {
  /** How often a rule was tried, how often it changed the plan, and the time of all its tries. */
  public record RuleTotals(String rule, long firings, long attempts, long nanos) {
    private RuleTotals plus(RuleTotals more) {
      return new RuleTotals(
          rule, firings + more.firings, attempts + more.attempts, nanos + more.nanos);
    }
  }

  private final List<RuleChange> changes = new ArrayList<>();
  private final Map<String, RuleTotals> totals = new TreeMap<>();

  @Override
  public void onChange(RuleChange change) {
    changes.add(change);
    totals.merge(change.rule(), new RuleTotals(change.rule(), 1, 0, 0), RuleTotals::plus);
  }

  @Override
  public void onAttempt(String rule, long nanoseconds) {
    totals.merge(rule, new RuleTotals(rule, 0, 1, nanoseconds), RuleTotals::plus);
  }

  public List<RuleChange> changes() {
    return Collections.unmodifiableList(changes);
  }

  /** The rules that fired, in the order of their first firings, then the others by name. */
  public List<RuleTotals> totals() {
    Set<String> order = new LinkedHashSet<>();
    changes.forEach(change -> order.add(change.rule()));
    order.addAll(totals.keySet());
    return order.stream().map(totals::get).toList();
  }
}
