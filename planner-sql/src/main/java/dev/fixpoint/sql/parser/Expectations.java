package dev.fixpoint.sql.parser;

import dev.fixpoint.sql.grammar.SqlGrammar;
import io.vavr.collection.Array;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Says in plain words what the parser expected. */
final class Expectations {
  static final String A_STATEMENT = "a statement such as SELECT";

  private static final int MAX_LISTED = 8;

  private Expectations() {}

  static String describe(ParserState stuck) {
    IntervalSet expected = stuck.expected();
    if (expected.contains(SqlGrammar.CASE)) {
      return "an expression";
    }
    if (expected.contains(SqlGrammar.EXPLAIN)) {
      return A_STATEMENT;
    }
    if (expected.contains(SqlGrammar.SELECT) && expected.contains(SqlGrammar.VALUES)) {
      return "a query";
    }
    if (expected.contains(SqlGrammar.IDENTIFIER)) {
      return kindOfName(stuck.context());
    }
    return either(Array.ofAll(expected.toList()).map(Expectations::describe).distinct());
  }

  static String either(Array<String> choices) {
    if (choices.size() > MAX_LISTED) {
      return choices.take(MAX_LISTED).mkString("", ", ", " or the like");
    }
    return choices.size() == 1
        ? choices.head()
        : choices.init().mkString(", ") + " or " + choices.last();
  }

  private static String kindOfName(RuleContext context) {
    return switch (context.getRuleIndex()) {
      case SqlGrammar.RULE_dataType -> "a type";
      case SqlGrammar.RULE_relationPrimary -> "a table or a subquery";

      default -> "a name";
    };
  }

  private static String describe(int type) {
    return switch (type) {
      case Token.EOF -> "the end of the statement";
      case SqlGrammar.STRING -> "a string";
      case SqlGrammar.NUMBER -> "a number";
      case SqlGrammar.AMOUNT, SqlGrammar.AMOUNT_SIGN -> "a number and a unit, as in 1 DAY";
      case SqlGrammar.TIME_UNIT -> "a unit such as DAY";
      case SqlGrammar.TARGET_ALIAS -> "AS";
      case SqlGrammar.QUERY_OPEN, SqlGrammar.ALIASED_OPEN -> "a query in parentheses";
      case SqlGrammar.LPAREN, SqlGrammar.ALIAS_OPEN, SqlGrammar.EMPTY_OPEN -> "`(`";
      case SqlGrammar.RPAREN -> "`)`";
      case SqlGrammar.LBRACKET -> "`[`";
      case SqlGrammar.RBRACKET -> "`]`";
      case SqlGrammar.COMMA, SqlGrammar.ROW_COMMA -> "`,`";
      case SqlGrammar.STAR -> "`*`";
      case SqlGrammar.EQ -> "`=`";
      case SqlGrammar.LT, SqlGrammar.NEQ -> "`<`";
      case SqlGrammar.GT -> "`>`";
      case SqlGrammar.INFIX_NOT -> "NOT";
      case SqlGrammar.TABLE_OF -> "TABLE";
      case SqlGrammar.WITH_OPTION, SqlGrammar.WITH_ORDINAL, SqlGrammar.WITH_ZONE -> "WITH";
      default -> Keywords.spell(type);
    };
  }
}
