package dev.fixpoint.interop.sql.spelling;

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
  private final Map<String, Spelling> byName = new HashMap<>();

  private Spelling fallback = use -> null;

  public Spellings copy() {
    Spellings copy = new Spellings().orElse(fallback);
    copy.byName.putAll(byName);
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

  /** Spells the names that have nothing else, and comes last for those that are added later. */
  public Spellings orElse(Spelling spelling) {
    fallback = spelling;
    return this;
  }

  public Spellings remove(String name) {
    byName.put(name, use -> null);
    return this;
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
