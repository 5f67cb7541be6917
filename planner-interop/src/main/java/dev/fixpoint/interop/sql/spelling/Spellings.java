package dev.fixpoint.interop.sql.spelling;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.LogicalPlan;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Spellings by name. A later one takes precedence, and leaves to the earlier ones the uses for
 * which it has no template. Several names may be given at once, with spaces between them. In a
 * template that is given as text, {@code $F} is the function's name and {@code $T} the result's
 * type.
 */
public final class Spellings {
  private static final Spelling REFUSED = use -> null;

  private final Map<String, Spelling> byName = new HashMap<>();

  /** The built-in spellings that the caller's have replaced. */
  private final Map<String, Spelling> replaced = new HashMap<>();

  private Spelling fallback = use -> null;

  /**
   * The name under which a routine's spelling is kept. Only a built-in under the default settings
   * has its bare name, so no other routine is ever spelled as one.
   */
  public static String keyOf(RoutineId routine) {
    return routine.isBuiltin() ? routine.toString() : "user:" + routine;
  }

  public Spellings copy() {
    Spellings copy = new Spellings().orElse(fallback);
    copy.byName.putAll(byName);
    copy.replaced.putAll(replaced);
    return copy;
  }

  public Spellings add(String names, String template) {
    return add(names, use -> true, template);
  }

  public Spellings add(String names, Predicate<Use> applies, String template) {
    return add(names, applies, use -> expand(template, use));
  }

  public Spellings add(String names, Predicate<Use> applies, Spelling spelling) {
    return add(names, use -> applies.test(use) ? spelling.template(use) : null);
  }

  public Spellings add(String names, Spelling spelling) {
    for (String name : names.split(" ", -1)) {
      Spelling earlier = find(name);
      byName.put(
          name,
          use -> {
            String template = spelling.template(use);
            return template != null ? template : earlier.template(use);
          });
    }
    return this;
  }

  /** Adds a caller's template, who may mean a built-in or the engine's function of that name. */
  public Spellings addByCaller(String names, Predicate<Use> applies, String template) {
    for (String name : names.split(" ", -1)) {
      replaced.putIfAbsent(name, find(name));
      add(name + " " + keyOf(RoutineId.user(name)), applies, template);
    }
    return this;
  }

  /** Where a plan calls the engine's function of a name, the caller's template meant that one. */
  public Spellings forPlan(LogicalPlan plan) {
    if (replaced.isEmpty()) {
      return this;
    }
    Spellings copy = copy();
    plan.forEachWithSubqueries(
        node -> node.expressions().forEach(root -> root.forEach(copy::restoreBuiltinHiddenBy)));
    return copy;
  }

  private void restoreBuiltinHiddenBy(Expression part) {
    Expression function = part instanceof WindowCall window ? window.function() : part;
    if (function instanceof RoutineCall call
        && !call.id().isBuiltin()
        && replaced.containsKey(call.id().name())) {
      byName.put(call.id().name(), replaced.get(call.id().name()));
    }
  }

  /** Spells the names that have nothing else, and comes last for those that are added later. */
  public Spellings orElse(Spelling spelling) {
    fallback = spelling;
    return this;
  }

  public Spellings remove(String name) {
    byName.put(name, REFUSED);
    return this;
  }

  /** Whether the caller has asked that a function be refused. */
  public boolean isRemoved(String name) {
    return REFUSED.equals(byName.get(name));
  }

  /** Whether the caller has replaced or removed the spelling of a function. */
  public boolean isChanged(String name) {
    return replaced.containsKey(name) || isRemoved(name);
  }

  public Spelling find(String name) {
    return byName.getOrDefault(name, fallback);
  }

  public Set<String> names() {
    return new TreeSet<>(byName.keySet());
  }

  public static String expand(String template, Use use) {
    String named = template.replace("$F", use.name());
    return named.contains("$T") ? named.replace("$T", use.typeName(use.type())) : named;
  }
}
