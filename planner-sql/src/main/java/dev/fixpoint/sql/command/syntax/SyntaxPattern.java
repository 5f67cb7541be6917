package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.sql.parser.CommandCursor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * A piece of syntax, written as a manual would: {@code VACUUM table [RETAIN number HOURS]}.
 *
 * <ul>
 *   <li>A word in capitals or a symbol stands for itself, and {@code A|B} for either word.
 *   <li>A word in small letters is one of the {@link Placeholders}.
 *   <li>{@code [x]} is optional, and <code>{x | y}</code> is the first that fits.
 *   <li>{@code x ...} is one or more, and {@code x ,...} one or more with commas between.
 * </ul>
 */
final class SyntaxPattern {
  /** Reads placeholders, as {@link Placeholders} does. */
  interface Reader {
    boolean accept(String placeholder, CommandCursor cursor);

    /** What was read from this position on turned out not to fit. */
    default void rewound(int position) {}
  }

  private interface Element {
    boolean accept(CommandCursor cursor, Reader placeholders);
  }

  private final Element root;

  SyntaxPattern(String notation) {
    String spaced =
        notation.replace("[", "[ ").replace("]", " ]").replace("{", "{ ").replace("}", " }");
    root = choice(new ArrayDeque<>(Arrays.asList(spaced.split(" ", -1))));
  }

  /** Moves past the pattern, if all of it comes next. */
  boolean accept(CommandCursor cursor) {
    return accept(cursor, Placeholders::accept);
  }

  boolean accept(CommandCursor cursor, Reader placeholders) {
    return root.accept(cursor, placeholders);
  }

  /** Whether the pattern comes next. The cursor stays where it is. */
  boolean isNext(CommandCursor cursor) {
    int start = cursor.position();
    boolean found = accept(cursor);
    cursor.rewind(start);
    return found;
  }

  /** Reads the notation up to and with the bracket that closes it. */
  private static Element choice(Deque<String> notation) {
    List<Element> choices = new ArrayList<>();
    do {
      choices.add(sequence(notation));
    } while ("|".equals(notation.poll()));
    return (cursor, placeholders) -> {
      for (Element choice : choices) {
        if (choice.accept(cursor, placeholders)) {
          return true;
        }
      }
      return false;
    };
  }

  private static Element sequence(Deque<String> notation) {
    List<Element> elements = new ArrayList<>();
    while (!notation.isEmpty() && !List.of("|", "]", "}").contains(notation.element())) {
      Element element = single(notation);
      if ("...".equals(notation.peek()) || ",...".equals(notation.peek())) {
        element = repeated(element, notation.remove().startsWith(","));
      }
      elements.add(element);
    }
    return (cursor, placeholders) -> {
      int start = cursor.position();
      for (Element element : elements) {
        if (!element.accept(cursor, placeholders)) {
          if (cursor.position() > start) {
            placeholders.rewound(start);
          }
          cursor.rewind(start);
          return false;
        }
      }
      return true;
    };
  }

  private static Element single(Deque<String> notation) {
    String word = notation.remove();
    if (word.equals("{")) {
      return choice(notation);
    }
    if (word.equals("[")) {
      Element inner = choice(notation);
      return (cursor, placeholders) -> {
        inner.accept(cursor, placeholders);
        return true;
      };
    }
    return Character.isLowerCase(word.charAt(0))
        ? (cursor, placeholders) -> placeholders.accept(word, cursor)
        : (cursor, placeholders) -> cursor.accept(word);
  }

  private static Element repeated(Element element, boolean hasCommas) {
    return (cursor, placeholders) -> {
      int start = cursor.position();
      int end = start;
      while ((end == start || !hasCommas || cursor.accept(","))
          && element.accept(cursor, placeholders)) {
        end = cursor.position();
      }
      cursor.rewind(end);
      return end > start;
    };
  }
}
