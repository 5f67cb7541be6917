package dev.fixpoint.value.variant;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.Variant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Copies of a variant that differ at one path. */
public final class VariantEdits {
  public static final String TYPE_MISMATCH = "VARIANT_PATH_TYPE_MISMATCH";
  public static final String DUPLICATE_KEY = "VARIANT_DUPLICATE_KEY";

  private static final String INVALID_PATH = "INVALID_VARIANT_PATH";

  private VariantEdits() {}

  /** Adds a field, or an element before the one at its index. */
  public static Variant insert(Variant root, String text, Variant value) {
    VariantPath path = belowRoot(text);
    VariantPath.Step last = path.steps().get(path.steps().size() - 1);
    return atParent(
        root,
        path,
        true,
        parent -> {
          if (last.childOf(parent) == null) {
            return with(parent, last, value);
          }
          if (last.key() != null) {
            throw duplicateKey(last.key());
          }
          List<Variant> elements = new ArrayList<>(parent.elements());
          elements.add(last.index(), value);
          return Variant.array(elements);
        });
  }

  public static Variant set(Variant root, String text, Variant value, boolean creates) {
    VariantPath path = belowRoot(text);
    VariantPath.Step last = path.steps().get(path.steps().size() - 1);
    return atParent(
        root,
        path,
        creates,
        parent -> creates || last.childOf(parent) != null ? with(parent, last, value) : parent);
  }

  public static Variant append(Variant root, String text, Variant value) {
    VariantPath path = VariantPath.parse(text, INVALID_PATH);
    return edit(
        root,
        path,
        0,
        path.steps().size(),
        false,
        target -> {
          if (!target.isArray()) {
            throw mismatch(path);
          }
          return with(target, new VariantPath.Step(null, target.elements().size()), value);
        });
  }

  /** A path that leads nowhere deletes nothing. */
  public static Variant delete(Variant root, String text) {
    VariantPath path = belowRoot(text);
    VariantPath.Step last = path.steps().get(path.steps().size() - 1);
    return path.find(root) == null
        ? root
        : atParent(root, path, false, parent -> without(parent, last));
  }

  public static Variant stripNulls(Variant variant, boolean inArrays) {
    if (variant.isObject()) {
      Map<String, Variant> fields = new HashMap<>();
      for (Map.Entry<String, Variant> field : variant.fields().entrySet()) {
        if (!field.getValue().isNull()) {
          fields.put(field.getKey(), stripNulls(field.getValue(), inArrays));
        }
      }
      return Variant.object(fields);
    }
    List<Variant> elements = new ArrayList<>();
    for (Variant element : variant.elements()) {
      if (!inArrays || !element.isNull()) {
        elements.add(stripNulls(element, inArrays));
      }
    }
    return variant.isArray() ? Variant.array(elements) : variant;
  }

  public static SqlException duplicateKey(String key) {
    return new SqlException(DUPLICATE_KEY, "an object cannot have the key '" + key + "' twice");
  }

  private static VariantPath belowRoot(String text) {
    VariantPath path = VariantPath.parse(text, INVALID_PATH);
    if (path.steps().isEmpty()) {
      throw new SqlException(
          INVALID_PATH, "the path must lead to a part of the variant, not to all of it");
    }
    return path;
  }

  private static Variant atParent(
      Variant root, VariantPath path, boolean creates, UnaryOperator<Variant> change) {
    int last = path.steps().size() - 1;
    if (creates && last >= Variant.MOST_DEPTH) {
      throw Variant.tooLarge();
    }
    return edit(
        root,
        path,
        0,
        last,
        creates,
        parent -> {
          if (!path.steps().get(last).fits(parent)) {
            throw mismatch(path);
          }
          return change.apply(parent);
        });
  }

  /** Changes the part that the steps from {@code next} until {@code end} lead to. */
  private static Variant edit(
      Variant part,
      VariantPath path,
      int next,
      int end,
      boolean creates,
      UnaryOperator<Variant> change) {
    if (next == end) {
      return change.apply(part);
    }
    VariantPath.Step step = path.steps().get(next);
    if (!step.fits(part)) {
      throw mismatch(path);
    }
    Variant child = step.childOf(part);
    if (child == null && creates) {
      child =
          path.steps().get(next + 1).key() == null
              ? Variant.array(List.of())
              : Variant.object(Map.of());
    }
    return child == null
        ? part
        : with(part, step, edit(child, path, next + 1, end, creates, change));
  }

  /** An array that is too short is padded with nulls. */
  private static Variant with(Variant parent, VariantPath.Step step, Variant child) {
    if (step.key() != null) {
      Map<String, Variant> fields = new HashMap<>(parent.fields());
      fields.put(step.key(), child);
      return Variant.object(fields);
    }
    if (step.index() + child.weight() >= Variant.MOST_WEIGHT) {
      throw Variant.tooLarge();
    }
    List<Variant> elements = new ArrayList<>(parent.elements());
    elements.addAll(
        Collections.nCopies(Math.max(step.index() + 1 - elements.size(), 0), Variant.NULL));
    elements.set(step.index(), child);
    return Variant.array(elements);
  }

  private static Variant without(Variant parent, VariantPath.Step step) {
    if (step.key() != null) {
      Map<String, Variant> fields = new HashMap<>(parent.fields());
      fields.remove(step.key());
      return Variant.object(fields);
    }
    List<Variant> elements = new ArrayList<>(parent.elements());
    elements.remove(step.index());
    return Variant.array(elements);
  }

  private static SqlException mismatch(VariantPath path) {
    return new SqlException(
        TYPE_MISMATCH,
        "the path '"
            + path.text()
            + "' meets a value that is not the array or object that it needs");
  }
}
