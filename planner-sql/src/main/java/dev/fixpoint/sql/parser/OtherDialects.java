package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.grammar.SqlGrammar;
import io.vavr.control.Option;

/**
 * Recognises the habits of other SQL dialects where the parser has stopped, and gives Spark's way.
 */
final class OtherDialects {
  private OtherDialects() {}

  static Option<SqlException> find(LexemeStream tokens) {
    Lexeme found = tokens.current();
    Lexeme previous = tokens.get(tokens.index() - 1);
    Lexeme earlier = tokens.get(tokens.index() - 2);
    if (previous.is("TOP") && found.spelling() == SqlGrammar.NUMBER) {
      return advise(previous, found, "there is no TOP; end the query with LIMIT");
    }
    if (earlier.spelling() == SqlGrammar.LIMIT && found.spelling() == SqlGrammar.COMMA) {
      return advise(found, found, "LIMIT takes one number; write LIMIT count OFFSET skipped");
    }
    if (found.spelling() == SqlGrammar.SLASH
        && previous.spelling() == SqlGrammar.SLASH
        && previous != found) {
      return advise(previous, found, "a comment starts with -- or /*");
    }
    if (found.spelling() == Lexer.STRAY_CHARACTER && found.getText().equals("#")) {
      return advise(found, found, "a comment starts with -- or /*");
    }
    if (found.spelling() == SqlGrammar.FAT_ARROW) {
      return advise(found, found, "`=>` names an argument in a call; to compare, write >=");
    }
    if (found.spelling() == SqlGrammar.LBRACKET && tokens.get(tokens.index() + 1).isWord()) {
      return advise(found, found, "a name is quoted with backquotes, not with brackets");
    }
    return Option.none();
  }

  private static Option<SqlException> advise(Lexeme first, Lexeme last, String message) {
    return Option.some(Syntax.error(message, first.through(last)));
  }
}
