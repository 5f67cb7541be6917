package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.type.DataType;
import dev.fixpoint.unresolved.UnresolvedRelation;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/**
 * Reads a command word by word, and hands its expressions, types and queries to the grammar.
 * Commands have hundreds of words of their own; matching them here by their text keeps them out of
 * the keywords, where each could change how a query is read.
 *
 * <p>A phrase is a sequence of words or symbols with spaces between them, and {@code A|B} is either
 * word: {@code "TEMP|TEMPORARY VIEW"}. The cursor remembers what it looked for at the furthest
 * token that it reached, and {@link #failure} lists that.
 */
public final class CommandCursor {
  private static final String END = "the end of the statement";

  private final GrammarRun grammar;
  private final LexemeStream tokens;
  private final Set<String> expected = new LinkedHashSet<>();
  private int furthest;

  CommandCursor(GrammarRun grammar) {
    this.grammar = grammar;
    this.tokens = (LexemeStream) grammar.getTokenStream();
  }

  /** Whether the phrase comes next. The cursor stays where it is. */
  public boolean sees(String phrase) {
    int start = position();
    boolean found = accept(phrase);
    rewind(start);
    return found;
  }

  /** Moves past the phrase, if all of it comes next. */
  public boolean accept(String phrase) {
    int start = position();
    for (String choices : phrase.split(" ", -1)) {
      if (!acceptOneOf(choices.split("\\|", -1))) {
        rewind(start);
        return false;
      }
    }
    return true;
  }

  private boolean acceptOneOf(String[] words) {
    for (String word : words) {
      if (check(tokens.current().is(word), word)) {
        tokens.consume();
        return true;
      }
    }
    return false;
  }

  public void expect(String phrase) {
    require(accept(phrase));
  }

  public boolean atEnd() {
    return check(spelling() == Token.EOF, END);
  }

  public boolean seesName() {
    return check(tokens.current().isWord(), "a name");
  }

  public boolean seesString() {
    return check(spelling() == SqlGrammar.STRING, "a string");
  }

  public boolean seesNumber() {
    return check(spelling() == SqlGrammar.NUMBER, "a number");
  }

  public boolean seesQuery() {
    boolean startsQuery =
        switch (spelling()) {
          case SqlGrammar.SELECT,
              SqlGrammar.WITH,
              SqlGrammar.FROM,
              SqlGrammar.VALUES,
              SqlGrammar.TABLE ->
              true;
          default -> tokens.current().getType() == SqlGrammar.QUERY_OPEN;
        };
    return check(startsQuery, "a query");
  }

  /** A name of one part. */
  public Name identifier() {
    require(seesName());
    Lexeme word = next();
    return new Name(Array.of(word.getText()), word.span());
  }

  /** A name of one part or more. */
  public Name name() {
    int start = position();
    List<String> parts = new ArrayList<>();
    parts.add(identifier().last());
    while (spelling() == SqlGrammar.DOT) {
      tokens.consume();
      parts.add(identifier().last());
    }
    return new Name(Array.ofAll(parts), since(start));
  }

  /** The value of a string, or of several in a row. */
  public String string() {
    require(seesString());
    List<Token> parts = new ArrayList<>();
    while (spelling() == SqlGrammar.STRING) {
      parts.add(next());
    }
    return Literals.string(parts);
  }

  /** The value of one string, where another that follows is not part of it. */
  public String singleString() {
    require(seesString());
    return Literals.string(next());
  }

  /** A number without a sign. */
  public Literal number() {
    require(seesNumber());
    Lexeme digits = next();
    return Literals.number(digits.getText(), false, digits.span());
  }

  public Expression expression() {
    return grammar.expression().built;
  }

  /** A column's type, which may be one that Fixpoint lacks. */
  public DataType type() {
    return grammar.ast().types().declared(grammar.collatedType());
  }

  /** A table's name, with any time travel, as the relation that reads it. */
  public UnresolvedRelation relation() {
    SqlGrammar.QualifiedNameContext name = grammar.qualifiedName();
    boolean travels = sees("FOR|@") || tokens.LA(1) == SqlGrammar.AS_OF_KIND;
    return (UnresolvedRelation)
        TableReferences.build(name, travels ? grammar.timeTravel() : null, null, grammar.ast());
  }

  /** A query, which must end the statement. */
  public LogicalPlan query() {
    int start = position();
    LogicalPlan plan = grammar.ast().queries().query(grammar.standaloneQuery().content);
    rewind(Math.max(start, tokens.size() - 1));
    return plan;
  }

  /** Items with commas between them; at least one, and no more than a row may have columns. */
  public <T> Array<T> list(Function<CommandCursor, T> item) {
    List<T> items = new ArrayList<>();
    do {
      grammar.checkDeadline();
      grammar.ast().checkColumns(items.size() + 1, tokens.current());
      items.add(item.apply(this));
    } while (accept(","));
    return Array.ofAll(items);
  }

  /** A {@link #list} in parentheses. */
  public <T> Array<T> parenthesized(Function<CommandCursor, T> item) {
    expect("(");
    Array<T> items = list(item);
    expect(")");
    return items;
  }

  /** Moves past all that is left, whatever it is, and returns it without trailing comments. */
  public Span rest() {
    int start = position();
    rewind(tokens.size() - 1);
    return start == position() ? here() : since(start);
  }

  public int position() {
    return tokens.index();
  }

  public void rewind(int position) {
    tokens.seek(position);
  }

  /** The next token. */
  public Span here() {
    return tokens.current().span();
  }

  /** What has been read since an earlier position. */
  public Span since(int position) {
    return tokens.get(position).through(tokens.get(position() - 1));
  }

  public void require(boolean found) {
    if (!found) {
      throw failure();
    }
  }

  /** A syntax error at the furthest token reached. */
  public SqlException failure() {
    rewind(Math.max(furthest, position()));
    Array<String> choices = Array.ofAll(expected);
    IntervalSet symbols = new IntervalSet();
    Map.of(",", SqlGrammar.COMMA, ")", SqlGrammar.RPAREN, END, Token.EOF)
        .forEach(
            (text, type) -> {
              if (expected.contains(text)) {
                symbols.add(type);
              }
            });
    String description =
        furthest == 0
            ? Expectations.A_STATEMENT
            : Expectations.either(
                choices.map(text -> text.length() == 1 ? "`" + text + "`" : text));
    Array<String> words = choices.filter(text -> Character.isUpperCase(text.charAt(0)));
    return new SyntaxError(tokens, description, symbols, words).explain();
  }

  private boolean check(boolean found, String wanted) {
    if (!found && position() >= furthest) {
      if (position() > furthest) {
        expected.clear();
        furthest = position();
      }
      expected.add(wanted);
    }
    return found;
  }

  private int spelling() {
    return tokens.current().spelling();
  }

  private Lexeme next() {
    Lexeme token = tokens.current();
    tokens.consume();
    return token;
  }
}
