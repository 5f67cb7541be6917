package dev.fixpoint.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A map's entries in the order of their insertion. Keys are distinct and not NULL. */
public record MapValue(List<Object> keys, List<@Nullable Object> values) {
  public int size() {
    return keys.size();
  }
}
