package dev.fixpoint.interop.sql.spelling;

import org.jspecify.annotations.Nullable;

/** How an engine writes a function or construct. */
@FunctionalInterface
public interface Spelling {
  /** The text of a {@link Template} with Spark's meaning; null if it has none for this use. */
  @Nullable String template(Use use);
}
