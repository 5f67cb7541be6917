package dev.fixpoint.value.text;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Splits prose by the rules of a language. */
public final class Sentences {
  private Sentences() {}

  /** The words of each sentence, without the punctuation. */
  public static List<List<String>> split(String text, Locale locale) {
    List<List<String>> sentences = new ArrayList<>();
    for (String sentence : pieces(text, BreakIterator.getSentenceInstance(locale))) {
      List<String> words = pieces(sentence, BreakIterator.getWordInstance(locale));
      words.removeIf(word -> !Character.isLetterOrDigit(word.charAt(0)));
      sentences.add(words);
    }
    return sentences;
  }

  private static List<String> pieces(String text, BreakIterator breaks) {
    breaks.setText(text);
    List<String> pieces = new ArrayList<>();
    int start = 0;
    for (int end = breaks.next(); end != BreakIterator.DONE; end = breaks.next()) {
      pieces.add(text.substring(start, end));
      start = end;
    }
    return pieces;
  }
}
