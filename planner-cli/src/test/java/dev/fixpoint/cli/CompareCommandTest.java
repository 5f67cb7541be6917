package dev.fixpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

final class CompareCommandTest {
  private static final String TABLE = "CREATE TABLE t (a INT, s STRING);\n";
  private static final String SAME = "SELECT s FROM t WHERE a > 1; SELECT s FROM t WHERE a >= 2;\n";
  private static final String OTHER =
      "SELECT a FROM t WHERE a > 7; SELECT a FROM t WHERE a >= 7;\n";
  private static final String OPEN = "SELECT rand(); SELECT 1 - rand();\n";

  @Test
  void theStatusIsThatOfTheWorstPair() {
    assertThat(compare(SAME + SAME).status()).isZero();
    assertThat(compare(SAME + OPEN).status()).isEqualTo(3);
    assertThat(compare(OPEN + OTHER + SAME).status()).isEqualTo(1);
  }

  @Test
  void theSecondQueryOfAPairHasTheVerdict() {
    List<JsonValue> answers = compare(OTHER + OPEN).answers();

    assertThat(answers.get(1).fields()).doesNotContain("verdict");
    assertThat(answers.get(2).get("verdict").text()).isEqualTo("different");
    assertThat(answers.get(2).get("witness").strings())
        .containsExactly("INSERT INTO t (a) VALUES (7)");
    assertThat(answers.get(2).get("results").get(0).get("rows").items()).isEmpty();
    assertThat(answers.get(2).get("results").get(1).get("rows").get(0).strings())
        .containsExactly("7");
    assertThat(answers.get(4).get("tried").strings()).hasSize(2);
  }

  @Test
  void aQueryThatFailsKeepsItsPlace() {
    Cli call =
        compare(
            "SELECT b FROM t; SELECT a FROM t; SELECT a FROM t; SELECT a FROM (; DROP TABLE u;\n"
                + SAME);

    assertThat(call.answers().get(2).get("verdict").text()).isEqualTo("undecided");
    assertThat(call.lastAnswer().get("verdict").text()).isEqualTo("equivalent");
    assertThat(call.status()).isEqualTo(1);
  }

  @Test
  void aQueryWithoutAPartnerIsAWrongCall() {
    Cli call = compare(SAME + "SELECT 1");

    assertThat(call.err()).contains("two by two");
    assertThat(call.status()).isEqualTo(2);
    assertThat(Cli.run("compare", "--time-limit", "0", "-e", TABLE + SAME).status()).isEqualTo(2);
  }

  private static Cli compare(String queries) {
    return Cli.run(
        "compare",
        "--format",
        "json",
        "--keep-going",
        "--time-limit",
        "120",
        "-e",
        TABLE + queries);
  }
}
