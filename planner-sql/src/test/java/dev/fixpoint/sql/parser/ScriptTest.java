package dev.fixpoint.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.diagnostic.Source;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptTest {
  private static List<String> split(String text) {
    Script script = Parsing.PARSER.script(new Source("test", text));
    List<String> statements = new ArrayList<>();
    for (Option<StatementText> next = script.next(); next.isDefined(); next = script.next()) {
      statements.add(next.get().span().line() + ":" + next.get().span().text());
    }
    return statements;
  }

  @Test
  void semicolonsInStringsNamesAndCommentsEndNothing() {
    assertThat(split("\uFEFFa ';' `;` /* ; */ b -- ;\r\n c;;\r\n\t-- only a comment\r\n;d"))
        .containsExactly("1:a ';' `;` /* ; */ b -- ;\r\n c", "4:d");
  }

  @Test
  void goesOnAfterWhatIsNoToken() {
    assertThat(split("a @ (;\nb ';\nc")).containsExactly("1:a @ (", "2:b '", "3:c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      value = {"a; -- done | true", "a; b | false", "a '; | false", "a; /* ; | false"})
  void tellsWhetherAStatementHasEnded(String text, boolean expected) {
    assertThat(Script.endsInSemicolon(text)).isEqualTo(expected);
  }
}
