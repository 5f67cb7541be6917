package dev.fixpoint.analyzer.naming;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.unresolved.UnresolvedWindow;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What the parts of one select item were resolved to, as far as its column's name depends on it.
 */
public final class ResolvedParts {
  private final IdentityHashMap<Expression, Expression> values = new IdentityHashMap<>(2);
  private @Nullable IdentityHashMap<Expression, String> spellings;
  private @Nullable IdentityHashMap<Expression, UnresolvedWindow> windows;

  private final Settings settings;

  public ResolvedParts(Settings settings) {
    this.settings = settings;
  }

  Settings settings() {
    return settings;
  }

  public void addValue(Expression written, Expression resolved) {
    values.put(written, resolved);
  }

  /**
   * Gives the text of a part that does not show as it was written: the columns of a star, the value
   * of a variable, or the full name of a SQL function.
   */
  public void addSpelling(Expression written, String text) {
    spellings = spellings == null ? new IdentityHashMap<>() : spellings;
    spellings.put(written, text);
  }

  /** Gives the definition of the window in {@code OVER name}. */
  public void addWindow(UnresolvedWindow reference, UnresolvedWindow definition) {
    windows = windows == null ? new IdentityHashMap<>() : windows;
    windows.put(reference, definition);
  }

  Expression valueOf(Expression written) {
    return values.getOrDefault(written, written);
  }

  DataType typeOf(Expression written) {
    return valueOf(written).type();
  }

  @Nullable String spellingOf(Expression written) {
    return spellings == null ? null : spellings.get(written);
  }

  UnresolvedWindow definitionOf(UnresolvedWindow window) {
    return windows == null ? window : windows.getOrDefault(window, window);
  }
}
