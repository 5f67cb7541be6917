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

  /** A change without its plans. */
  public record Firing(String batch, String rule) {}

  /** Each change keeps a copy of the nodes above it, so only the first ones keep their plans. */
  private static final long MOST_BYTES = 100_000_000;

  private static final long BYTES_PER_LEVEL = 100;
  private static final long BYTES_PER_REFERENCE = 4;

  private final List<Firing> firings = new ArrayList<>();
  private long bytes;
  private final List<RuleChange> changes = new ArrayList<>();
  private final Map<String, RuleTotals> totals = new TreeMap<>();

  @Override
  public void onChange(RuleChange change) {
    firings.add(new Firing(change.batch(), change.rule()));
    bytes +=
        BYTES_PER_LEVEL * change.after().height() + BYTES_PER_REFERENCE * change.after().size();
    if (bytes <= MOST_BYTES) {
      changes.add(change);
    }
    totals.merge(change.rule(), new RuleTotals(change.rule(), 1, 0, 0), RuleTotals::plus);
  }

  @Override
  public void onAttempt(String rule, long nanoseconds) {
    totals.merge(rule, new RuleTotals(rule, 0, 1, nanoseconds), RuleTotals::plus);
  }

  public List<Firing> firings() {
    return Collections.unmodifiableList(firings);
  }

  /** How many of the last firings are not among the changes. */
  public int omitted() {
    return firings.size() - changes.size();
  }

  public List<RuleChange> changes() {
    return Collections.unmodifiableList(changes);
  }

  /** The rules that fired, in the order of their first firings, then the others by name. */
  public List<RuleTotals> totals() {
    Set<String> order = new LinkedHashSet<>();
    firings.forEach(firing -> order.add(firing.rule()));
    order.addAll(totals.keySet());
    return order.stream().map(totals::get).toList();
  }
}
