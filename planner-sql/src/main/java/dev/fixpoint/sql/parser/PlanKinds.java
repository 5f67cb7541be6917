package dev.fixpoint.sql.parser;

import dev.fixpoint.sql.grammar.SqlGrammar;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;

/** Tells by its first words whether a statement is the grammar's, and of which kind. */
final class PlanKinds {
  /** Hive's DELETE JAR is a command. */
  private static final Array<String> RESOURCES =
      Array.of("JAR", "JARS", "FILE", "FILES", "ARCHIVE", "ARCHIVES");

  private PlanKinds() {}

  static boolean isPlan(List<Lexeme> tokens) {
    boolean deletesResource =
        tokens.size() > 1 && tokens.get(0).is("DELETE") && RESOURCES.exists(tokens.get(1)::is);
    return at(tokens, 0).isDefined() && !deletesResource;
  }

  static Option<String> of(List<Lexeme> tokens) {
    return from(tokens, 0);
  }

  /** Whether it is INSERT, UPDATE, DELETE or MERGE, or explains one. */
  static boolean changesRows(List<Lexeme> tokens) {
    int start = 0;
    if (tokens.get(0).spelling() == SqlGrammar.EXPLAIN) {
      start = tokens.size() > 2 && at(tokens, 1).isEmpty() ? 2 : 1;
    }
    return start < tokens.size()
        && from(tokens, start).exists(kind -> !kind.equals("query") && !kind.equals("explain"));
  }

  static boolean explainsCreation(List<Lexeme> tokens) {
    if (tokens.get(0).spelling() != SqlGrammar.EXPLAIN || tokens.size() < 3) {
      return false;
    }
    Lexeme first = tokens.get(tokens.get(1).is("EXTENDED") ? 2 : 1);
    return first.is("CREATE") || first.is("REPLACE");
  }

  private static Option<String> from(List<Lexeme> tokens, int first) {
    int start = tokens.get(first).spelling() == SqlGrammar.WITH ? afterCtes(tokens) : first;
    return tokens.get(start).spelling() == SqlGrammar.FROM && hasInsert(tokens)
        ? Option.some("insert")
        : at(tokens, start);
  }

  private static Option<String> at(List<Lexeme> tokens, int index) {
    Lexeme first = tokens.get(index);
    return switch (first.spelling()) {
      case SqlGrammar.SELECT,
          SqlGrammar.WITH,
          SqlGrammar.FROM,
          SqlGrammar.VALUES,
          SqlGrammar.TABLE,
          SqlGrammar.LPAREN ->
          Option.some("query");
      default -> Array.of("insert", "update", "delete", "merge", "explain").find(first::is);
    };
  }

  /** The first word after the parenthesis that closes the last CTE. */
  private static int afterCtes(List<Lexeme> tokens) {
    int depth = 0;
    for (int i = 0; i + 1 < tokens.size(); i++) {
      int type = tokens.get(i).spelling();
      depth += type == SqlGrammar.LPAREN ? 1 : type == SqlGrammar.RPAREN ? -1 : 0;
      if (type == SqlGrammar.RPAREN
          && depth == 0
          && tokens.get(i + 1).isWord()
          && at(tokens, i + 1).isDefined()) {
        return i + 1;
      }
    }
    return 0;
  }

  private static boolean hasInsert(List<Lexeme> tokens) {
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.get(i - 1).is("INSERT")
          && (tokens.get(i).is("INTO")
              || tokens.get(i).is("OVERWRITE")
              || tokens.get(i).is("WITH"))) {
        return true;
      }
    }
    return false;
  }
}
