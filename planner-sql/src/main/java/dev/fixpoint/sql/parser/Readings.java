package dev.fixpoint.sql.parser;

import dev.fixpoint.sql.grammar.SqlGrammar;
import java.util.List;
import org.antlr.v4.runtime.Token;

/**
 * Classifies tokens by their context before the parser sees them, which keeps the grammar LL(1).
 *
 * <p>Almost every keyword of Spark SQL can also be a name, and a parenthesis can open a query, an
 * expression or a column list. A parser would need unbounded lookahead to tell. So this pass looks
 * at a token's neighbours and gives it a <em>reading</em>: the token type that the parser tries
 * first. If the grammar does not accept that type at that point, the parser tries the token's
 * <em>fallback</em>.
 *
 * <pre>
 * SELECT left FROM t left JOIN (SELECT 1) u
 *
 * token         next     reading      fallback
 * first left    FROM     IDENTIFIER   LEFT         a column
 * second left   JOIN     LEFT         IDENTIFIER   a join type, although an alias could stand here
 * (             SELECT   QUERY_OPEN   LPAREN       a subquery
 * </pre>
 *
 * The order of the two matters only where the grammar accepts both, as for the second {@code left}.
 */
final class Readings {
  private final Lexeme[] tokens;

  /** For each parenthesis, the index of the matching one; 0 if it is unmatched. */
  private final int[] partner;

  private boolean isAfterValues;
  private boolean replacesRows;

  private Readings(Lexeme[] tokens) {
    this.tokens = tokens;
    this.partner = new int[tokens.length];
  }

  static void assign(Lexeme[] tokens) {
    Readings readings = new Readings(tokens);
    readings.readParentheses();
    for (int i = 0; i < tokens.length; i++) {
      if (Keywords.isKeyword(tokens[i].spelling())) {
        readings.readKeyword(i);
      } else {
        readings.readSymbol(i);
      }
    }
    readings.readSourceAlias();
  }

  /** In {@code INSERT … (query) AS s}, the alias belongs to the INSERT and not to the query. */
  private void readSourceAlias() {
    int last = tokens.length - 2;
    int close = at(last - 1) == SqlGrammar.AS ? last - 2 : last - 1;
    if (at(close) == SqlGrammar.RPAREN
        && tokens[last].isWord()
        && replacesRows
        && opensQuery(partner[close])) {
      tokens[partner[close]].read(SqlGrammar.ALIASED_OPEN, SqlGrammar.QUERY_OPEN);
    }
  }

  /** An alias without AS stands after INSERT's table only if REPLACE follows. */
  private void readTargetAlias(int replace) {
    int next = at(replace + 1);
    if (next == SqlGrammar.ON || next == SqlGrammar.USING || next == SqlGrammar.WHERE) {
      replacesRows = true;
      int alias = at(replace - 2) == SqlGrammar.BY ? replace - 3 : replace - 1;
      preferIf(at(alias) == SqlGrammar.IDENTIFIER, alias, SqlGrammar.TARGET_ALIAS);
    }
  }

  /** Goes backwards, so that each parenthesis is read after those inside it. */
  private void readParentheses() {
    int[] pending = new int[tokens.length];
    int depth = 0;
    for (int i = tokens.length - 1; i >= 0; i--) {
      if (at(i) == SqlGrammar.RPAREN) {
        pending[depth++] = i;
      } else if (at(i) == SqlGrammar.LPAREN) {
        if (depth > 0) {
          partner[i] = pending[--depth];
          partner[partner[i]] = i;
        }
        if (holdsQuery(i)) {
          prefer(i, SqlGrammar.QUERY_OPEN);
        } else if (at(i + 1) == SqlGrammar.RPAREN) {
          prefer(i, SqlGrammar.EMPTY_OPEN);
        } else if (at(i - 1) == SqlGrammar.RPAREN) {
          prefer(i, SqlGrammar.ALIAS_OPEN);
        }
      }
    }
  }

  private boolean holdsQuery(int open) {
    int first = open + 1;
    return switch (at(first)) {
      case SqlGrammar.SELECT -> true;
      case SqlGrammar.WITH, SqlGrammar.VALUES, SqlGrammar.TABLE, SqlGrammar.FROM ->
          startsOperand(first + 1) && at(first + 1) != SqlGrammar.STAR && !followsNewTable(open);
      case SqlGrammar.LPAREN ->
          opensQuery(first) && (partner[first] == 0 || continuesQuery(partner[first] + 1));
      default -> false;
    };
  }

  private boolean followsNewTable(int open) {
    int name = open - 1;
    while (at(name - 1) == SqlGrammar.DOT) {
      name -= 2;
    }
    return at(0) == SqlGrammar.CREATE
        && tokens[open - 1].isWord()
        && (at(name - 1) == SqlGrammar.TABLE || at(name - 1) == SqlGrammar.EXISTS);
  }

  private boolean continuesQuery(int i) {
    return switch (at(i)) {
      case SqlGrammar.RPAREN,
          SqlGrammar.UNION,
          SqlGrammar.INTERSECT,
          SqlGrammar.EXCEPT,
          SqlGrammar.PIPE ->
          true;
      case SqlGrammar.ORDER, SqlGrammar.SORT, SqlGrammar.CLUSTER, SqlGrammar.DISTRIBUTE ->
          at(i + 1) == SqlGrammar.BY;
      case SqlGrammar.LIMIT, SqlGrammar.OFFSET -> startsOperand(i + 1);
      case SqlGrammar.BAR -> startsPipeOperator(i + 1);
      default -> false;
    };
  }

  private void readSymbol(int i) {
    switch (at(i)) {
      case SqlGrammar.NUMBER, SqlGrammar.STRING -> preferIf(isAmount(i), i, SqlGrammar.AMOUNT);
      case SqlGrammar.PLUS, SqlGrammar.MINUS ->
          preferIf(isAmount(i + 1), i, SqlGrammar.AMOUNT_SIGN);
      case SqlGrammar.COMMA ->
          preferIf(isAfterValues && !startsOnlyRelation(i + 1), i, SqlGrammar.ROW_COMMA);
      case SqlGrammar.BAR -> preferIf(startsPipeOperator(i + 1), i, SqlGrammar.PIPE);
      case Lexer.STRAY_CHARACTER -> preferIf(tokens[i].is("@"), i, SqlGrammar.AT_SIGN);
      default -> {}
    }
  }

  /** The word before AS OF, which is no keyword anywhere else. */
  private void readTimeTravel(int word) {
    if (List.of("VERSION", "TIMESTAMP", "SYSTEM_VERSION", "SYSTEM_TIME").stream()
        .anyMatch(tokens[word]::is)) {
      prefer(word, SqlGrammar.AS_OF_KIND);
    }
  }

  private void readKeyword(int i) {
    if (at(i) == SqlGrammar.OF && at(i - 1) == SqlGrammar.AS && i > 1 && startsOperand(i + 1)) {
      readTimeTravel(i - 2);
    }
    int keyword = at(i);
    int variant = variantOf(i);
    if (keyword == SqlGrammar.USING && at(i + 1) == SqlGrammar.STRING) {
      readScriptStart(i);
    }
    isAfterValues |= keyword == SqlGrammar.VALUES;
    if (keyword == SqlGrammar.REPLACE) {
      readTargetAlias(i);
    }
    if (variant != keyword) {
      prefer(i, variant);
    } else if (!looksLikeKeyword(i)) {
      prefer(i, SqlGrammar.IDENTIFIER);
    } else if (!isMisplacedIfName(i)) {
      tokens[i].read(keyword, SqlGrammar.IDENTIFIER);
    }
  }

  /** Looks back from {@code USING 'command'} for the word that starts the script's clause. */
  private void readScriptStart(int using) {
    int start = -1;
    for (int i = using - 1;
        i >= 0 && at(i) != SqlGrammar.LPAREN && at(i) != SqlGrammar.USING;
        i = at(i) == SqlGrammar.RPAREN ? partner[i] - 1 : i - 1) {
      if (at(i) == SqlGrammar.SELECT) {
        start = tokens[i + 1].is("TRANSFORM") ? i + 1 : start;
        break;
      }
      if (start < 0
          && (tokens[i].is("MAP") || tokens[i].is("REDUCE"))
          && startsOperand(i + 1)
          && !tokens[i + 1].is("KEYS")
          && at(i - 1) != SqlGrammar.COMMA) {
        start = i;
      }
    }
    preferIf(start >= 0, start, SqlGrammar.SCRIPT_START);
  }

  /**
   * The special token type for a keyword that has several roles, as NOT in {@code a NOT IN (1)}.
   */
  private int variantOf(int i) {
    int next = at(i + 1);
    return switch (at(i)) {
      case SqlGrammar.NOT ->
          switch (next) {
            case SqlGrammar.IN,
                SqlGrammar.BETWEEN,
                SqlGrammar.LIKE,
                SqlGrammar.ILIKE,
                SqlGrammar.RLIKE ->
                SqlGrammar.INFIX_NOT;
            default -> SqlGrammar.NOT;
          };
      case SqlGrammar.WITH ->
          switch (next) {
            case SqlGrammar.ROLLUP,
                SqlGrammar.CUBE,
                SqlGrammar.SERDEPROPERTIES,
                SqlGrammar.DATABASE,
                SqlGrammar.LPAREN ->
                SqlGrammar.WITH_OPTION;
            case SqlGrammar.LOCAL -> SqlGrammar.WITH_ZONE;
            default ->
                at(i - 1) == SqlGrammar.RPAREN && tokens[i + 1].is("ordinality")
                    ? SqlGrammar.WITH_ORDINAL
                    : SqlGrammar.WITH;
          };
      case SqlGrammar.EXCEPT ->
          at(i - 1) == SqlGrammar.STAR && next == SqlGrammar.LPAREN && !opensQuery(i + 1)
              ? SqlGrammar.STAR_EXCEPT
              : SqlGrammar.EXCEPT;
      case SqlGrammar.TABLE -> opensQuery(i + 1) ? SqlGrammar.TABLE_OF : SqlGrammar.TABLE;
      case SqlGrammar.IGNORE ->
          next == SqlGrammar.NULLS && closesPickingCall(i + 2)
              ? SqlGrammar.INNER_IGNORE
              : SqlGrammar.IGNORE;
      default -> at(i);
    };
  }

  private boolean closesPickingCall(int close) {
    if (at(close) != SqlGrammar.RPAREN || partner[close] == 0) {
      return false;
    }
    Lexeme name = tokens[partner[close] - 1];
    return name.is("first") || name.is("last") || name.is("any_value");
  }

  /** Whether the tokens after a keyword continue the phrase that it starts. */
  private boolean looksLikeKeyword(int i) {
    int next = at(i + 1);
    return switch (at(i)) {
      case SqlGrammar.NULL, SqlGrammar.TRUE, SqlGrammar.FALSE -> true;
      case SqlGrammar.ALL,
          SqlGrammar.BETWEEN,
          SqlGrammar.CASE,
          SqlGrammar.COLLATE,
          SqlGrammar.DATABASE,
          SqlGrammar.DISTINCT,
          SqlGrammar.DIV,
          SqlGrammar.ESCAPE,
          SqlGrammar.FOR,
          SqlGrammar.ILIKE,
          SqlGrammar.LATERAL,
          SqlGrammar.NOT,
          SqlGrammar.OFFSET,
          SqlGrammar.OVER,
          SqlGrammar.QUALIFY,
          SqlGrammar.RANGE,
          SqlGrammar.RECURSIVE,
          SqlGrammar.RLIKE,
          SqlGrammar.ROWS,
          SqlGrammar.TABLE,
          SqlGrammar.VALUES,
          SqlGrammar.WHEN ->
          startsOperand(i + 1);
      case SqlGrammar.BOTH, SqlGrammar.LEADING, SqlGrammar.TRAILING ->
          next == SqlGrammar.FROM || startsOperand(i + 1);
      case SqlGrammar.LIMIT, SqlGrammar.USING ->
          next != SqlGrammar.COMMA && next != SqlGrammar.FROM;
      case SqlGrammar.CLUSTER,
          SqlGrammar.DISTRIBUTE,
          SqlGrammar.GROUP,
          SqlGrammar.ORDER,
          SqlGrammar.PARTITION,
          SqlGrammar.SORT ->
          next == SqlGrammar.BY;
      case SqlGrammar.ANY,
          SqlGrammar.CAST,
          SqlGrammar.CHECK,
          SqlGrammar.CUBE,
          SqlGrammar.FILTER,
          SqlGrammar.PIVOT,
          SqlGrammar.REPEATABLE,
          SqlGrammar.ROLLUP,
          SqlGrammar.TRY_CAST,
          SqlGrammar.UNIQUE ->
          next == SqlGrammar.LPAREN;
      case SqlGrammar.ANTI,
          SqlGrammar.CROSS,
          SqlGrammar.FULL,
          SqlGrammar.INNER,
          SqlGrammar.LEFT,
          SqlGrammar.NATURAL,
          SqlGrammar.RIGHT,
          SqlGrammar.SEMI ->
          continuesJoinType(next)
              || (next == SqlGrammar.IDENTIFIER && at(i + 2) == SqlGrammar.JOIN);
      case SqlGrammar.EXTRACT, SqlGrammar.SUBSTRING, SqlGrammar.TRIM ->
          hasAmongArguments(i + 1, SqlGrammar.FROM);
      case SqlGrammar.OVERLAY -> hasAmongArguments(i + 1, SqlGrammar.PLACING);
      case SqlGrammar.POSITION -> hasAmongArguments(i + 1, SqlGrammar.IN);
      case SqlGrammar.ARRAY, SqlGrammar.MAP, SqlGrammar.STRUCT ->
          next == SqlGrammar.LT || next == SqlGrammar.NEQ;
      case SqlGrammar.INTERVAL ->
          next == SqlGrammar.TIME_UNIT || isAmount(isSign(next) ? i + 2 : i + 1);
      case SqlGrammar.EXISTS -> opensQuery(i + 1);
      case SqlGrammar.FROM ->
          next == SqlGrammar.FROM ? !startsOperand(i + 2) : next != SqlGrammar.COMMA;
      case SqlGrammar.WINDOW -> at(i + 2) == SqlGrammar.AS;
      case SqlGrammar.CONSTRAINT -> startsConstraint(at(i + 2));
      default -> next != SqlGrammar.COMMA && next != SqlGrammar.DOT && startsItsPhrase(at(i), next);
    };
  }

  private static boolean startsItsPhrase(int keyword, int next) {
    return switch (keyword) {
      case SqlGrammar.BUCKET -> next == SqlGrammar.NUMBER;
      case SqlGrammar.CURRENT -> next == SqlGrammar.ROW;
      case SqlGrammar.FOREIGN, SqlGrammar.PRIMARY -> next == SqlGrammar.KEY;
      case SqlGrammar.GROUPING -> next == SqlGrammar.SETS;
      case SqlGrammar.IF -> next == SqlGrammar.NOT || next == SqlGrammar.EXISTS;
      case SqlGrammar.IGNORE, SqlGrammar.RESPECT -> next == SqlGrammar.NULLS;
      case SqlGrammar.DIRECTORY -> next == SqlGrammar.STRING || next == SqlGrammar.USING;
      case SqlGrammar.INSERT ->
          next == SqlGrammar.INTO || next == SqlGrammar.OVERWRITE || next == SqlGrammar.WITH;
      case SqlGrammar.LOCAL -> next == SqlGrammar.DIRECTORY || next == SqlGrammar.TIME;
      case SqlGrammar.TABLESAMPLE -> next == SqlGrammar.LPAREN || next == SqlGrammar.BERNOULLI;
      case SqlGrammar.RECORDREADER, SqlGrammar.RECORDWRITER -> next == SqlGrammar.STRING;
      case SqlGrammar.TO -> next == SqlGrammar.TIME_UNIT;
      case SqlGrammar.UNBOUNDED -> next == SqlGrammar.PRECEDING || next == SqlGrammar.FOLLOWING;
      case SqlGrammar.UNPIVOT ->
          next == SqlGrammar.LPAREN || next == SqlGrammar.INCLUDE || next == SqlGrammar.EXCLUDE;
      case SqlGrammar.WITHIN -> next == SqlGrammar.GROUP;
      case SqlGrammar.WITHOUT -> next == SqlGrammar.TIME;
      default -> true;
    };
  }

  /**
   * Whether a word that starts a clause has its operand, so that it is far more likely to follow a
   * slip than to be a name: {@code SELECT a, FROM t} does not select a column named {@code FROM}.
   */
  private boolean isMisplacedIfName(int i) {
    int previous = at(i - 1);
    boolean followsNameMarker =
        previous == SqlGrammar.DOT
            || previous == SqlGrammar.AS
            || previous == SqlGrammar.DOUBLE_COLON;
    boolean mayDefineField =
        at(i + 1) == SqlGrammar.COLON
            || previous == SqlGrammar.LT
            || (at(0) == SqlGrammar.CREATE
                && (previous == SqlGrammar.LPAREN || previous == SqlGrammar.COMMA));
    return (endsOperand(i) || at(i) == SqlGrammar.SELECT || at(i) == SqlGrammar.NOT)
        && at(i + 1) != SqlGrammar.LPAREN
        && startsOperand(i + 1)
        && !followsNameMarker
        && !mayDefineField;
  }

  private boolean startsOperand(int i) {
    return switch (at(i)) {
      case SqlGrammar.NUMBER,
          SqlGrammar.STRING,
          SqlGrammar.LPAREN,
          SqlGrammar.PLUS,
          SqlGrammar.MINUS,
          SqlGrammar.TILDE,
          SqlGrammar.BANG,
          SqlGrammar.STAR,
          SqlGrammar.QUESTION,
          SqlGrammar.COLON ->
          true;
      case SqlGrammar.AND, SqlGrammar.OR -> at(i + 1) == SqlGrammar.LPAREN;
      default -> i < tokens.length && tokens[i].isWord() && !endsOperand(i);
    };
  }

  private boolean endsOperand(int i) {
    return switch (at(i)) {
      case SqlGrammar.AND,
          SqlGrammar.AS,
          SqlGrammar.ELSE,
          SqlGrammar.FROM,
          SqlGrammar.HAVING,
          SqlGrammar.IN,
          SqlGrammar.IS,
          SqlGrammar.JOIN,
          SqlGrammar.ON,
          SqlGrammar.OR,
          SqlGrammar.THEN,
          SqlGrammar.UNION,
          SqlGrammar.WHERE ->
          at(i + 1) != SqlGrammar.DOT;
      case SqlGrammar.GROUP, SqlGrammar.ORDER -> at(i + 1) == SqlGrammar.BY;
      default -> false;
    };
  }

  private boolean startsPipeOperator(int i) {
    return switch (at(i)) {
      case SqlGrammar.AGGREGATE -> at(i + 1) == SqlGrammar.GROUP || startsOperand(i + 1);
      case SqlGrammar.AS,
          SqlGrammar.DROP,
          SqlGrammar.EXCEPT,
          SqlGrammar.EXTEND,
          SqlGrammar.INTERSECT,
          SqlGrammar.JOIN,
          SqlGrammar.LIMIT,
          SqlGrammar.SELECT,
          SqlGrammar.SET,
          SqlGrammar.UNION,
          SqlGrammar.WHERE ->
          startsOperand(i + 1);
      case SqlGrammar.ANTI,
          SqlGrammar.CLUSTER,
          SqlGrammar.CROSS,
          SqlGrammar.DISTRIBUTE,
          SqlGrammar.FULL,
          SqlGrammar.INNER,
          SqlGrammar.LEFT,
          SqlGrammar.NATURAL,
          SqlGrammar.OFFSET,
          SqlGrammar.ORDER,
          SqlGrammar.PIVOT,
          SqlGrammar.RIGHT,
          SqlGrammar.SEMI,
          SqlGrammar.SORT,
          SqlGrammar.TABLESAMPLE,
          SqlGrammar.UNPIVOT ->
          looksLikeKeyword(i);
      default -> false;
    };
  }

  private boolean startsOnlyRelation(int i) {
    return at(i) == SqlGrammar.LATERAL || at(i) == SqlGrammar.VALUES;
  }

  private static boolean continuesJoinType(int type) {
    return switch (type) {
      case SqlGrammar.ANTI,
          SqlGrammar.CROSS,
          SqlGrammar.FULL,
          SqlGrammar.INNER,
          SqlGrammar.JOIN,
          SqlGrammar.LEFT,
          SqlGrammar.OUTER,
          SqlGrammar.RIGHT,
          SqlGrammar.SEMI ->
          true;
      default -> false;
    };
  }

  private static boolean startsConstraint(int type) {
    return switch (type) {
      case SqlGrammar.CHECK,
          SqlGrammar.FOREIGN,
          SqlGrammar.PRIMARY,
          SqlGrammar.REFERENCES,
          SqlGrammar.UNIQUE ->
          true;
      default -> false;
    };
  }

  private boolean hasAmongArguments(int open, int keyword) {
    if (at(open) != SqlGrammar.LPAREN) {
      return false;
    }
    int i = open + 1;
    while (at(i) != keyword
        && at(i) != SqlGrammar.RPAREN
        && at(i) != SqlGrammar.COMMA
        && at(i) != Token.EOF) {
      if (at(i) == SqlGrammar.LPAREN && partner[i] == 0) {
        return false;
      }
      i = at(i) == SqlGrammar.LPAREN ? partner[i] + 1 : i + 1;
    }
    return at(i) == keyword;
  }

  private boolean isAmount(int i) {
    return (at(i) == SqlGrammar.NUMBER || at(i) == SqlGrammar.STRING)
        && at(i + 1) == SqlGrammar.TIME_UNIT;
  }

  private static boolean isSign(int type) {
    return type == SqlGrammar.PLUS || type == SqlGrammar.MINUS;
  }

  private boolean opensQuery(int i) {
    return at(i) == SqlGrammar.LPAREN && tokens[i].getType() == SqlGrammar.QUERY_OPEN;
  }

  private void preferIf(boolean condition, int i, int reading) {
    if (condition) {
      prefer(i, reading);
    }
  }

  private void prefer(int i, int reading) {
    tokens[i].read(reading, tokens[i].spelling());
  }

  private int at(int i) {
    return i >= 0 && i < tokens.length ? tokens[i].spelling() : Token.EOF;
  }
}
