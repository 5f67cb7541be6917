package dev.fixpoint.cli.explain;

/** A query whose names and literals would be markup in one format or another. */
final class HostileText {
  static final String NAME = "\"];x[\\N&lt;<b>%%$$#35;fa:fa-x";
  static final String LITERAL = "</script><img src=x onerror=alert(1)><!--@data@";
  static final String QUERY =
      "SELECT '%s' AS `%s`, 'a\\n\\u001b[2J' AS `two\nlines` FROM range(2)"
          .formatted(LITERAL, NAME);

  private HostileText() {}
}
