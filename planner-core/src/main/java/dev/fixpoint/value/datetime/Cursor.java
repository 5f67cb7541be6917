package dev.fixpoint.value.datetime;

/** A reading position in a text, from which leading and trailing blanks are cut. */
final class Cursor {
  /** What {@link #number} gives when the digits are not there; no field accepts it. */
  static final int ABSENT = -1;

  private static final int NANOS_DIGITS = 9;

  private final String text;
  private final int end;
  private int position;

  Cursor(String text) {
    int last = text.length();
    while (last > 0 && isBlank(text.charAt(last - 1))) {
      last--;
    }
    this.text = text;
    this.end = last;
    skipBlanks();
  }

  private static boolean isBlank(char c) {
    return c <= ' ' || c == '\u007f';
  }

  boolean atEnd() {
    return position == end;
  }

  /** Says whether there were any. */
  boolean skipBlanks() {
    int start = position;
    while (position < end && isBlank(text.charAt(position))) {
      position++;
    }
    return position > start;
  }

  boolean accept(char expected) {
    boolean found = position < end && text.charAt(position) == expected;
    position += found ? 1 : 0;
    return found;
  }

  /** Steps over a word, in any case. */
  boolean accept(String word) {
    boolean found =
        position + word.length() <= end
            && text.regionMatches(true, position, word, 0, word.length());
    position += found ? word.length() : 0;
    return found;
  }

  /** Steps over an optional sign, and says whether it was a minus. */
  boolean minus() {
    return !accept('+') && accept('-');
  }

  int digitsAhead() {
    int last = position;
    while (last < end && text.charAt(last) >= '0' && text.charAt(last) <= '9') {
      last++;
    }
    return last - position;
  }

  boolean digitsPrecede(char separator) {
    int after = position + digitsAhead();
    return after < end && text.charAt(after) == separator;
  }

  /** Reads a run of at most nine digits, or gives {@link #ABSENT} if its length is out of range. */
  int number(int fewestDigits, int mostDigits) {
    int count = digitsAhead();
    return count < fewestDigits || count > mostDigits ? ABSENT : (int) exactNumber();
  }

  /** Reads a run of digits, and throws {@link ArithmeticException} if no long holds it. */
  long exactNumber() {
    long value = 0;
    for (int count = digitsAhead(); count > 0; count--) {
      value = Math.addExact(Math.multiplyExact(value, 10), text.charAt(position++) - '0');
    }
    return value;
  }

  /** Reads the digits after a decimal point as nanoseconds, dropping any past the ninth. */
  int fraction() {
    int count = digitsAhead();
    int nanos = 0;
    for (int i = 0; i < NANOS_DIGITS; i++) {
      nanos = nanos * 10 + (i < count ? text.charAt(position + i) - '0' : 0);
    }
    position += count;
    return nanos;
  }

  /** Whether the digits ahead are no finer than nanoseconds. */
  boolean fractionFits() {
    return digitsAhead() <= NANOS_DIGITS;
  }

  String letters() {
    int start = position;
    while (position < end && Character.isLetter(text.charAt(position))) {
      position++;
    }
    return text.substring(start, position);
  }

  String rest() {
    String rest = text.substring(position, end);
    position = end;
    return rest;
  }
}
