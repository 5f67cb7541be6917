package dev.fixpoint.analyzer.scope;

import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Span;
import org.jspecify.annotations.Nullable;

/**
 * The view or SQL function whose text is being analyzed.
 *
 * @param use where the enclosing text, or the query, names it
 * @param depth how many texts it is inside of, itself included
 */
public record ViewFrame(
    View view, boolean isFunction, Span use, @Nullable ViewFrame enclosing, int depth) {
  /** The view whose rights count in a frame: a function has those of its caller. */
  public static @Nullable View nearestView(@Nullable ViewFrame innermost) {
    ViewFrame frame = innermost;
    while (frame != null && frame.isFunction()) {
      frame = frame.enclosing();
    }
    return frame == null ? null : frame.view();
  }
}
