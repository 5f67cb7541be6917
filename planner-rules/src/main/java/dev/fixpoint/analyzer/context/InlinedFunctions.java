package dev.fixpoint.analyzer.context;

import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.scope.ViewFrame;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The SQL functions that one query calls. Each body is analyzed once, and all copies share a
 * budget.
 */
public final class InlinedFunctions {
  /** Functions that each call the next one twice double at every level. */
  private static final int MOST_NODES = 2_000_000;

  /** An analyzed body, whose outer references are the function's parameters. */
  public record Body(Array<Column> parameters, LogicalPlan plan) {}

  /** Access control is asked once for each view that calls a function, so each has its own body. */
  private record Key(StoredFunction function, @Nullable View caller, boolean isInPolicy) {}

  private final Map<Key, Body> bodies = new LinkedHashMap<>(0);
  private final Set<StoredFunction> external = new LinkedHashSet<>(0);
  private long nodes;
  private boolean hasPendingCalls;

  public Body bodyOf(
      StoredFunction function, QueryScope caller, boolean isInPolicy, Supplier<Body> analysis) {
    Key key = new Key(function, ViewFrame.nearestView(caller.view()), isInPolicy);
    Body body = bodies.get(key);
    if (body == null) {
      body = analysis.get();
      bodies.put(key, body);
    }
    return body;
  }

  /** Accounts for a copy that is about to be made. */
  public void spend(int size) {
    nodes += size;
    if (nodes > MOST_NODES) {
      throw SqlException.limitExceeded(
          "the SQL functions expand to more than " + MOST_NODES + " nodes");
    }
  }

  public void notePendingCall() {
    hasPendingCalls = true;
  }

  public boolean hasPendingCalls() {
    return hasPendingCalls;
  }

  public Array<StoredFunction> used() {
    return Array.ofAll(bodies.keySet()).map(Key::function).distinct().appendAll(external);
  }

  public void noteExternal(StoredFunction function) {
    external.add(function);
  }

  /** Whether an expression calls a function that is known only by its name. */
  public boolean isExternalCall(Expression node) {
    return !external.isEmpty()
        && node instanceof Call call
        && !call.id().isBuiltin()
        && external.stream()
            .anyMatch(function -> function.name().toString().equalsIgnoreCase(call.id().name()));
  }
}
