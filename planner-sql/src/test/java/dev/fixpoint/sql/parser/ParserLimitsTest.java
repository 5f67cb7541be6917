package dev.fixpoint.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.command.syntax.StatementForms;
import io.vavr.collection.Array;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserLimitsTest {
  private static final int TERMS = 100_000;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "SELECT a| + a|",
        "SELECT a| AND b OR c|",
        "SELECT a IN (0|, 1|)",
        "SELECT CASE| WHEN a THEN b| END",
        "VALUES (0)|, (1)|",
        "TABLE t| UNION TABLE t EXCEPT TABLE t|",
        "FROM t| JOIN t ON a|"
      })
  void aFlatChainIsNoNesting(String head, String term, String tail) {
    assertThat(Parsing.query(head + term.repeat(TERMS) + (tail == null ? "" : tail)).size())
        .isGreaterThan(TERMS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "SELECT |(|a|)",
        "SELECT |f(|a|)",
        "SELECT |NOT |a| ",
        "SELECT |a IN (|a|)",
        "SELECT |a[|a|]",
        "SELECT |CASE WHEN a THEN |a| END",
        "SELECT |(SELECT |a|)",
        "SELECT a::|ARRAY<|INT|>",
        "FROM |(|t|)",
        "FROM |(FROM |t|)",
        " |(|TABLE t|) UNION TABLE t"
      })
  void nestingWorksUpToTheLimit(String head, String open, String innermost, String close) {
    int limit = Limits.DEFAULT.nesting();
    assertThat(
            Parsing.query(head + open.repeat(limit) + innermost + close.repeat(limit)).isResolved())
        .isFalse();
    assertThat(
            Parsing.fault(head + open.repeat(limit + 1) + innermost + close.repeat(limit + 1))
                .errorClass())
        .isEqualTo("LIMIT_EXCEEDED");
  }

  @Test
  void aStatementThatIsTooLongIsRefusedAndTheNextOneIsFound() {
    SqlParser parser =
        new SqlParser(
            new ParserSettings(
                Limits.DEFAULT.withStatementLength(2 << 20), Settings.DEFAULT, Array.empty()),
            new StatementForms());
    Script script =
        parser.script(new Source("test", "VALUES 1" + ",1".repeat(1 << 20) + "; TABLE t"));
    StatementText tooLong = script.next().get();
    assertThatThrownBy(() -> parser.statement(tooLong, Deadline.NONE))
        .hasMessageContaining("LIMIT_EXCEEDED");
    assertThat(script.next().get().span().text()).isEqualTo("TABLE t");
  }

  @Test
  void repeatedOperandsCannotMultiplyWithoutBound() {
    assertThat(
            Parsing.fault("SELECT " + "(".repeat(40) + "a" + " LIKE ANY (b, c))".repeat(40))
                .errorClass())
        .isEqualTo("LIMIT_EXCEEDED");
  }

  @Test
  void stopsAtTheDeadline() {
    assertThatThrownBy(
            () ->
                Parsing.PARSER.query(new Source("test", "SELECT 1"), Deadline.after(Duration.ZERO)))
        .hasMessageContaining("CANCELLED");
  }
}
