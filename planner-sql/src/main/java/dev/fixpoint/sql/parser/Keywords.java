package dev.fixpoint.sql.parser;

import dev.fixpoint.sql.grammar.SqlGrammar;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The grammar's keywords, found in a text without copying the word out of it. */
public final class Keywords {
  private static final int SLOTS = 1024;
  private static final @Nullable String[] WORDS = new String[SLOTS];
  private static final int[] TYPES = new int[SLOTS];

  static {
    for (int type = SqlGrammar.AGGREGATE; type <= SqlGrammar.VOCABULARY.getMaxTokenType(); type++) {
      add(spell(type), type);
    }
    add("MINUS", SqlGrammar.EXCEPT);
    add("NAMESPACE", SqlGrammar.DATABASE);
    add("REGEXP", SqlGrammar.RLIKE);
    add("SCHEMA", SqlGrammar.DATABASE);
    add("SOME", SqlGrammar.ANY);
    add("SUBSTR", SqlGrammar.SUBSTRING);
    add("TEMP", SqlGrammar.TEMPORARY);
    for (String unit :
        List.of(
            "YEAR",
            "MONTH",
            "WEEK",
            "DAY",
            "HOUR",
            "MINUTE",
            "SECOND",
            "MILLISECOND",
            "MICROSECOND",
            "NANOSECOND")) {
      add(unit, SqlGrammar.TIME_UNIT);
      add(unit.concat("S"), SqlGrammar.TIME_UNIT);
    }
  }

  private Keywords() {}

  /** Every keyword, in capitals and in alphabetical order. */
  public static Array<String> all() {
    List<String> words = new ArrayList<>();
    for (String word : WORDS) {
      if (word != null) {
        words.add(word);
      }
    }
    return Array.ofAll(words).sorted();
  }

  static boolean isKeyword(int type) {
    return type >= SqlGrammar.TIME_UNIT;
  }

  static String spell(int type) {
    return SqlGrammar.VOCABULARY.getSymbolicName(type);
  }

  /** The token type of a word: a keyword's, or IDENTIFIER. */
  static int typeOf(String text, int start, int end) {
    for (int slot = slotOf(text, start, end); ; slot = (slot + 1) % SLOTS) {
      String word = WORDS[slot];
      if (word == null) {
        return SqlGrammar.IDENTIFIER;
      }
      if (word.length() == end - start && matches(word, text, start)) {
        return TYPES[slot];
      }
    }
  }

  private static boolean matches(String word, String text, int start) {
    for (int i = 0; i < word.length(); i++) {
      if (capital(text.charAt(start + i)) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static void add(String word, int type) {
    int slot = slotOf(word, 0, word.length());
    while (WORDS[slot] != null) {
      slot = (slot + 1) % SLOTS;
    }
    WORDS[slot] = word;
    TYPES[slot] = type;
  }

  private static int slotOf(String text, int start, int end) {
    int hash =
        31 * (31 * capital(text.charAt(start)) + capital(text.charAt((start + end) / 2)))
            + capital(text.charAt(end - 1));
    return (31 * hash + end - start) & (SLOTS - 1);
  }

  private static int capital(char c) {
    return c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c;
  }
}
