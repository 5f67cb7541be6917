package dev.fixpoint.value.text;

import java.util.Arrays;

/** Measures of how much two strings are alike. */
public final class Similarity {
  private static final String SOUNDEX_CODES = "0123012-02245501262301-202";
  private static final char VOWEL = '0';
  private static final char SILENT = '-';
  private static final int SOUNDEX_LENGTH = 4;

  private static final double WINKLER_SCALE = 0.1;
  private static final int WINKLER_PREFIX = 4;

  private Similarity() {}

  /** The Levenshtein distance, or -1 if it is over the threshold. */
  public static int editDistance(String left, String right, int threshold) {
    int[] a = left.codePoints().toArray();
    int[] b = right.codePoints().toArray();
    TextLimits.checkPairs(left, right);
    int[] row = new int[b.length + 1];
    Arrays.setAll(row, j -> j);
    for (int c : a) {
      int diagonal = row[0]++;
      for (int j = 1; j <= b.length; j++) {
        int substituted = diagonal + (c == b[j - 1] ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(substituted, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length] <= threshold ? row[b.length] : -1;
  }

  /** From 0 for nothing in common to 1 for equal strings. It counts UTF-16 units. */
  public static double jaroWinkler(String left, String right) {
    if (left.equals(right)) {
      return 1;
    }
    int[] a = left.chars().toArray();
    int[] b = right.chars().toArray();
    TextLimits.checkPairs(left, right);
    double jaro = a.length <= b.length ? jaro(a, b) : jaro(b, a);
    int prefix = Math.min(Arrays.mismatch(a, b), WINKLER_PREFIX);
    return jaro + WINKLER_SCALE * prefix * (1 - jaro);
  }

  private static double jaro(int[] shorter, int[] longer) {
    int reach = Math.max(longer.length / 2 - 1, 0);
    boolean[] taken = new boolean[longer.length];
    int[] common = new int[shorter.length];
    int count = 0;
    for (int i = 0; i < shorter.length; i++) {
      for (int j = Math.max(i - reach, 0); j <= Math.min(i + reach, longer.length - 1); j++) {
        if (!taken[j] && shorter[i] == longer[j]) {
          taken[j] = true;
          common[count++] = shorter[i];
          break;
        }
      }
    }
    int misplaced = 0;
    int next = 0;
    for (int j = 0; j < longer.length; j++) {
      if (taken[j] && longer[j] != common[next++]) {
        misplaced++;
      }
    }
    double matches = count;
    double inPlace = matches - misplaced / 2.0;
    return count == 0
        ? 0
        : (matches / shorter.length + matches / longer.length + inPlace / matches) / 3;
  }

  /** The American Soundex code; a text that starts with no ASCII letter stays as it is. */
  public static String soundex(String text) {
    if (text.isEmpty() || !isAsciiLetter(text.charAt(0))) {
      return text;
    }
    StringBuilder sound = new StringBuilder().append(Character.toUpperCase(text.charAt(0)));
    char previous = soundexCode(text.charAt(0));
    for (int i = 1; i < text.length() && sound.length() < SOUNDEX_LENGTH; i++) {
      char code = soundexCode(text.charAt(i));
      if (code != SILENT) {
        if (code != VOWEL && code != previous) {
          sound.append(code);
        }
        previous = code;
      }
    }
    return sound + "0".repeat(SOUNDEX_LENGTH - sound.length());
  }

  private static char soundexCode(char c) {
    return isAsciiLetter(c) ? SOUNDEX_CODES.charAt(Character.toUpperCase(c) - 'A') : VOWEL;
  }

  private static boolean isAsciiLetter(char c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
  }
}
