package dev.fixpoint.interop.sql.syntax;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes up names that differ from each other in more than case. */
public final class UniqueNames {
  private static final int LONGEST_STEM = 40;
  private static final Pattern WORD = Pattern.compile("[a-z][a-z0-9_]*");

  private final UnaryOperator<String> quoting;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> counts = new HashMap<>();

  public UniqueNames(UnaryOperator<String> quoting) {
    this.quoting = quoting;
  }

  public void reserve(String name) {
    taken.add(name.toLowerCase(Locale.ROOT));
  }

  /** The first word of any text, with a number after it if that word is taken or needs quotes. */
  public Name fresh(String hint) {
    Matcher word = WORD.matcher(hint.toLowerCase(Locale.ROOT));
    String stem = word.find() && word.group().length() <= LONGEST_STEM ? word.group() : "col";
    while (true) {
      int count = counts.merge(stem, 1, Integer::sum);
      boolean endsInDigit = Character.isDigit(stem.charAt(stem.length() - 1));
      String name = count == 1 ? stem : stem + (endsInDigit ? "_" : "") + count;
      String sql = quoting.apply(name);
      if ((count > 1 || sql.equals(name)) && taken.add(name)) {
        return new Name(name, sql);
      }
    }
  }
}
