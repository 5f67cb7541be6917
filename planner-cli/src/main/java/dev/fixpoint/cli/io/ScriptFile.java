package dev.fixpoint.cli.io;

import dev.fixpoint.diagnostic.Source;

/**
 * A script, and what the call named it by.
 *
 * @param path the path as it was given; {@code -} for standard input, {@code -e} for that option
 */
public record ScriptFile(String path, Source source) {
  static final String STANDARD_INPUT = "-";
  private static final String INLINE = "-e";

  public static ScriptFile inline(String sql) {
    return new ScriptFile(INLINE, new Source("<-e>", sql));
  }

  public static ScriptFile typed(String sql) {
    return new ScriptFile(STANDARD_INPUT, new Source("<shell>", sql));
  }
}
