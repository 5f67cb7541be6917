package dev.fixpoint.testkit.guide;

import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.tree.TreeNode;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The code of some rules, as a fuzzer sees its target: a dictionary of the constants in it, and the
 * branches that a plan makes it take. A rule that asks whether a call is {@code date_trunc} so gets
 * such calls, and a plan that passes three of its four tests is kept to be varied.
 */
public final class RuleCode {
  private static final int DEEPEST_FIELD = 5;
  private static final int MOST_ELEMENTS = 50;

  private final Set<Class<?>> types = new LinkedHashSet<>();
  private final Set<Object> captured = new LinkedHashSet<>();
  private final Set<Integer> reached = new HashSet<>();
  private final Array<ProbedClass> classes;

  public RuleCode(Array<Rule> rules) {
    rules.forEach(rule -> explore(rule, 0));
    List.copyOf(types).forEach(this::addHelpers);
    this.classes = Array.ofAll(types).sortBy(Class::getName).map(Probes::probed);
  }

  /** The branches that a run of the rules takes. */
  public Array<Integer> branchesOf(Runnable run) {
    Set<Integer> hits = Probes.during(run);
    reached.addAll(hits);
    return classes.flatMap(probed -> probed.own(hits));
  }

  /** How many branches all the runs so far have taken. */
  public int branchesReached() {
    return reached.size();
  }

  /** What the rules hold, and what their classes name anywhere. */
  public Array<Object> allHints() {
    return Array.ofAll(captured).appendAll(classes.flatMap(probed -> probed.hints(method -> true)));
  }

  /**
   * What the rules hold, and what the methods that have run name. One class may have many rules.
   */
  public Array<Object> reachedHints() {
    return Array.ofAll(captured)
        .appendAll(classes.flatMap(probed -> probed.hints(reached::contains)));
  }

  private void explore(@Nullable Object value, int depth) {
    if (value == null || depth > DEEPEST_FIELD || value instanceof TreeNode) {
      return;
    }
    if (value instanceof String
        || value instanceof Number
        || value instanceof Enum
        || value instanceof Class
        || value instanceof DataType
        || value instanceof SqlFunction) {
      captured.add(value);
    } else if (value instanceof Iterable<?> elements) {
      // The order of a hash set may differ from run to run.
      io.vavr.collection.Iterator.ofAll(elements)
          .take(MOST_ELEMENTS)
          .toArray()
          .sortBy(String::valueOf)
          .forEach(element -> explore(element, depth + 1));
    } else if (value instanceof Map<?, ?> map) {
      explore(map.keySet(), depth);
    } else {
      for (Class<?> type = value.getClass();
          type.getClassLoader() != null;
          type = type.getSuperclass()) {
        if (!type.getPackage().equals(Rule.class.getPackage())) {
          Collections.addAll(types, type.getNestHost().getNestMembers());
        }
        exploreFields(value, type, depth);
      }
    }
  }

  private void exploreFields(Object owner, Class<?> type, int depth) {
    for (Field field : type.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
        try {
          explore(field.get(owner), depth + 1);
        } catch (IllegalAccessException e) {
          throw new IllegalStateException(field + " was made accessible", e);
        }
      }
    }
  }

  private void addHelpers(Class<?> type) {
    for (String name : Probes.probed(type).called()) {
      if (name.substring(0, Math.max(0, name.lastIndexOf('.'))).equals(type.getPackageName())) {
        try {
          types.add(Class.forName(name, false, type.getClassLoader()));
        } catch (ClassNotFoundException e) {
          throw new IllegalStateException(type + " calls a missing class", e);
        }
      }
    }
  }
}
