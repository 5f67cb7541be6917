package dev.fixpoint.value.variant;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A path into a variant: {@code $}, and then any of {@code .key}, {@code ['key']} and {@code [0]}.
 */
public record VariantPath(String text, List<Step> steps) {
  private static final Pattern STEP =
      Pattern.compile("\\[(\\d{1,10})]|\\.([^.\\[]++)|\\['([^']*+)']|\\[\"([^\"]*+)\"]");

  /** A key of an object, or else an index of an array. */
  public record Step(@Nullable String key, int index) {
    /** Whether the variant is of the kind that this step goes into. */
    boolean fits(Variant parent) {
      return key == null ? parent.isArray() : parent.isObject();
    }

    @Nullable Variant childOf(Variant parent) {
      if (key != null) {
        return parent.fields().get(key);
      }
      return index < parent.elements().size() ? parent.elements().get(index) : null;
    }
  }

  /** Fails with the given class if the text is no path. */
  public static VariantPath parse(String text, String errorClass) {
    List<Step> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text);
    int next = text.startsWith("$") ? 1 : -1;
    while (next > 0 && step.region(next, text.length()).lookingAt()) {
      long index = step.group(1) == null ? 0 : Long.parseLong(step.group(1));
      if (index > Integer.MAX_VALUE) {
        break;
      }
      String key =
          step.group(2) != null
              ? step.group(2)
              : step.group(3) != null ? step.group(3) : step.group(4);
      steps.add(new Step(key, (int) index));
      next = step.end();
    }
    if (next != text.length()) {
      throw new SqlException(errorClass, "'" + text + "' is not a path like $.key[0]['other key']");
    }
    return new VariantPath(text, steps);
  }

  /** The part at this path; null if there is none. */
  public @Nullable Variant find(Variant root) {
    Variant part = root;
    for (int i = 0; part != null && i < steps.size(); i++) {
      part = steps.get(i).childOf(part);
    }
    return part;
  }
}
