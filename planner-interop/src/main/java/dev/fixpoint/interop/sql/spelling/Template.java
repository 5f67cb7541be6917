package dev.fixpoint.interop.sql.spelling;

import dev.fixpoint.interop.sql.syntax.Fragment;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SQL text with placeholders, such as {@code $1 * $2 + 1}. It reads the operators beside each
 * placeholder, and puts an argument in parentheses if that binds more loosely than they do.
 *
 * <pre>
 * template      arguments    result
 * $1 * $2 + 1   a + b, c     (a + b) * c + 1
 * abs($1)       a + b        abs(a + b)
 * sum{$1}       a            sum(DISTINCT a) FILTER (WHERE b)    for a call with those clauses
 * </pre>
 *
 * The result has the precedence of the template's loosest operator outside brackets, here that of
 * {@code +}, so that an enclosing template can do the same.
 *
 * <p>{@code $1} is the first argument, {@code $2*} the second and all after it, and {@code $*} all.
 * Braces are the parentheses of an aggregate or window function: DISTINCT goes after the opening
 * one, and FILTER and OVER after the closing one.
 */
public final class Template {
  private static final Pattern TOKEN =
      Pattern.compile(
          "'[^']*'|\"[^\"]*\"|`[^`]*`|\\$(?:[1-9][0-9]*\\*?|\\*)|[\\w.]+|[-+*/%<>=!~&|^#@:]+|\\S");
  private static final Set<String> OPENING = Set.of("(", "[", "{", "CASE");
  private static final Set<String> CLOSING = Set.of(")", "]", "}", "END");
  private static final Set<String> SEPARATING =
      Set.of(",", "WHEN", "THEN", "ELSE", "AS", "SELECT", "WHERE", "BY", ":=", "->");
  private static final Set<String> COMPARING =
      Set.of("=", "<>", "<", "<=", ">", ">=", "<=>", "IS", "IN", "LIKE", "BETWEEN", "FROM");

  private sealed interface Piece {}

  private record Fixed(Text text) implements Piece {}

  private record Hole(int index, boolean takesRest, Precedence least) implements Piece {}

  private enum Brace implements Piece {
    OPEN,
    CLOSE
  }

  private final List<Piece> pieces = new ArrayList<>();
  private final Map<Integer, Integer> uses = new HashMap<>();
  private final boolean hasSubquery;
  private final boolean hasLambda;
  private int firstOfRest = Integer.MAX_VALUE;
  private Precedence precedence = Precedence.ATOM;

  public Template(String text) {
    List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
    List<String> words = words(tokens);
    hasSubquery = words.contains("SELECT");
    hasLambda = words.contains("LAMBDA");
    int depth = 0;
    int done = 0;
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      depth += OPENING.contains(word) ? 1 : CLOSING.contains(word) ? -1 : 0;
      if (depth == 0) {
        precedence = Collections.min(List.of(precedence, precedenceAtTop(words, i)));
      }
      Piece piece = word.equals("{") ? Brace.OPEN : word.equals("}") ? Brace.CLOSE : hole(words, i);
      if (piece != null) {
        addText(text.substring(done, tokens.get(i).start()));
        pieces.add(piece);
        done = tokens.get(i).end();
      }
    }
    addText(text.substring(done));
    if (depth != 0) {
      throw new IllegalArgumentException("unbalanced brackets in the template " + text);
    }
  }

  /** Fails for a text that is no template. */
  public static void check(String text) {
    var unused = new Template(text);
  }

  public boolean hasSubquery() {
    return hasSubquery;
  }

  public boolean hasLambda() {
    return hasLambda;
  }

  public boolean hasBraces() {
    return pieces.contains(Brace.OPEN);
  }

  /** How often an argument's text is written. */
  public int usesOf(int index) {
    return uses.getOrDefault(index, 0) + (index >= firstOfRest ? 1 : 0);
  }

  /** How many arguments it needs. */
  public int arity() {
    return uses.keySet().stream().mapToInt(index -> index + 1).max().orElse(0);
  }

  /**
   * Fills the holes.
   *
   * @param listed how many of the values {@code $*} stands for
   * @param opening what an opening brace becomes
   * @param closing what a closing brace becomes
   */
  public Sql fill(List<Sql> values, int listed, Fragment opening, Fragment closing) {
    if (pieces.size() == 1 && pieces.get(0) instanceof Hole hole && !hole.takesRest()) {
      return values.get(hole.index());
    }
    Fragment[] parts = new Fragment[pieces.size()];
    for (int i = 0; i < parts.length; i++) {
      if (pieces.get(i) instanceof Fixed fixed) {
        parts[i] = fixed.text();
      } else if (pieces.get(i) instanceof Hole hole) {
        parts[i] =
            hole.takesRest()
                ? Sql.list(values.subList(Math.min(hole.index(), listed), listed))
                : values.get(hole.index()).atLeast(hole.least());
      } else {
        parts[i] = pieces.get(i) == Brace.OPEN ? opening : closing;
      }
    }
    return Sql.of(precedence, parts);
  }

  private void addText(String text) {
    if (!text.isEmpty()) {
      pieces.add(new Fixed(new Text(text)));
    }
  }

  /** The tokens in upper case, with a sign as "SIGN", and the AND of a BETWEEN as "BETWEEN". */
  private static List<String> words(List<MatchResult> tokens) {
    List<String> words = new ArrayList<>();
    boolean inBetween = false;
    for (int i = 0; i < tokens.size(); i++) {
      String word = tokens.get(i).group().toUpperCase(Locale.ROOT);
      if (word.equals("-")
          && i + 1 < tokens.size()
          && tokens.get(i).end() == tokens.get(i + 1).start()) {
        word = i == 0 ? "SIGN" : "-?";
      } else if (word.equals("BETWEEN") || (inBetween && word.equals("AND"))) {
        inBetween = word.equals("BETWEEN");
        word = "BETWEEN";
      }
      words.add(word);
    }
    return words;
  }

  private @Nullable Hole hole(List<String> words, int at) {
    String word = words.get(at);
    if (!word.startsWith("$") || word.length() == 1) {
      return null;
    }
    String digits = word.replaceAll("\\D", "");
    int index = digits.isEmpty() ? 0 : Integer.parseInt(digits) - 1;
    if (word.endsWith("*")) {
      firstOfRest = Math.min(firstOfRest, index);
    } else {
      uses.merge(index, 1, Integer::sum);
    }
    Precedence before = at == 0 ? Precedence.OR : neededBeside(words.get(at - 1), true);
    Precedence after =
        at == words.size() - 1 ? Precedence.OR : neededBeside(words.get(at + 1), false);
    return new Hole(index, word.endsWith("*"), Collections.max(List.of(before, after)));
  }

  private static Precedence neededBeside(String word, boolean isBefore) {
    if (SEPARATING.contains(word) || (isBefore ? OPENING : CLOSING).contains(word)) {
      return Precedence.OR;
    }
    return switch (word) {
      case "OR", "AND" -> Precedence.NOT;
      case "NOT" -> Precedence.SUM;
      case "+", "-" -> isBefore ? Precedence.PRODUCT : Precedence.SUM;
      case "*", "/", "%" -> isBefore ? Precedence.SIGN : Precedence.PRODUCT;
      default -> COMPARING.contains(word) ? Precedence.SUM : Precedence.ATOM;
    };
  }

  /** The precedence that a token outside all brackets gives the whole template, at most. */
  private static Precedence precedenceAtTop(List<String> words, int at) {
    String word = words.get(at);
    return switch (word) {
      case "OR" -> Precedence.OR;
      case "AND" -> Precedence.AND;
      case "NOT" -> at == 0 ? Precedence.NOT : Precedence.COMPARISON;
      case "+", "-" -> Precedence.SUM;
      case "*", "/", "%" -> Precedence.PRODUCT;
      case "SIGN" -> Precedence.SIGN;
      default -> isOperand(words, at) ? Precedence.ATOM : Precedence.COMPARISON;
    };
  }

  /** A word is an operand or a function's name, unless it follows an operand. */
  private static boolean isOperand(List<String> words, int at) {
    String word = words.get(at);
    if (CLOSING.contains(word) || word.startsWith(".")) {
      return true;
    }
    boolean followsOperand =
        at > 0 && (CLOSING.contains(words.get(at - 1)) || startsOperand(words.get(at - 1)));
    return startsOperand(word) && !followsOperand;
  }

  private static boolean startsOperand(String word) {
    return !word.equals("SIGN")
        && (Character.isLetterOrDigit(word.charAt(0)) || "$_'\"`".indexOf(word.charAt(0)) >= 0);
  }
}
