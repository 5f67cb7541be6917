package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.grammar.SqlGrammar;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import java.util.Locale;

/** Knows the valid Spark SQL that the grammar lacks, so that it is not called a syntax error. */
final class UnsupportedSyntax {

  /** Phrases that count where the parser stops within them or right after. A star is any token. */
  private static final List<String> CLAUSES =
      List.of(
          "CHANGES FROM",
          "TABLESAMPLE SYSTEM",
          "WITH METRICS",
          "WITH SINGLE PARTITION",
          "WATERMARK * DELAY",
          "NEAREST * BY",
          "ASOF JOIN",
          "BIN BY",
          "( DESCRIBE * *",
          "JSON_TABLE ( * , * COLUMNS (");

  private final LexemeStream tokens;

  UnsupportedSyntax(LexemeStream tokens) {
    this.tokens = tokens;
  }

  /** The feature at which the parser has stopped, if it is one of Spark's. */
  Option<SqlException> find() {
    return statement().orElse(this::clause);
  }

  private Option<SqlException> statement() {
    int start =
        tokens.get(0).spelling() == SqlGrammar.EXPLAIN ? (tokens.get(1).is("EXTENDED") ? 2 : 1) : 0;
    if (start > 0 && tokens.index() <= start + 1 && tokens.get(start).isWord()) {
      return refusal(0, start);
    }
    return Option.none();
  }

  private Option<SqlException> clause() {
    for (String phrase : CLAUSES) {
      for (int start = Math.max(0, tokens.index() - lengthOf(phrase));
          start <= tokens.index();
          start++) {
        if (matches(phrase, start)) {
          return refusal(start, start + lengthOf(phrase) - 1);
        }
      }
    }
    return Option.none();
  }

  private boolean matches(String phrase, int start) {
    String[] words = phrase.split(" ", -1);
    for (int i = 0; i < words.length; i++) {
      if (!words[i].equals("*") && !tokens.get(start + i).is(words[i])) {
        return false;
      }
    }
    return true;
  }

  private static int lengthOf(String phrase) {
    return phrase.split(" ", -1).length;
  }

  private Option<SqlException> refusal(int first, int last) {
    String words =
        Array.rangeClosed(first, last)
            .map(i -> tokens.get(i).getText().toUpperCase(Locale.ROOT))
            .mkString(" ");
    return Option.some(Syntax.unsupported(words, tokens.get(first).through(tokens.get(last))));
  }
}
