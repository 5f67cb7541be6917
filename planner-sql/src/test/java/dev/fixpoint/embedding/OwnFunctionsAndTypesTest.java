package dev.fixpoint.embedding;

import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.array;
import static dev.fixpoint.type.DataTypes.decimal;
import static dev.fixpoint.type.DataTypes.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.expr.WindowRoutine;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.FunctionTable;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.TableFunction;
import dev.fixpoint.function.WindowFunction;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import dev.fixpoint.type.CharType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.UserType;
import io.vavr.control.Option;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An engine's functions and types work wherever built-in ones do. */
class OwnFunctionsAndTypesTest {
  /** Text whose letter case does not count. */
  private static final class Tag extends UserType {
    Tag() {
      super("tag");
    }

    @Override
    public int compare(Object left, Object right) {
      return String.CASE_INSENSITIVE_ORDER.compare((String) left, (String) right);
    }

    @Override
    public Object key(Object value) {
      return ((String) value).toLowerCase(Locale.ROOT);
    }

    @Override
    public Option<UserCast> castFrom(DataType source) {
      return Option.when(source.equals(STRING), new UserCast(text -> text, true));
    }
  }

  private static final Tag TAG = new Tag();

  private static final FunctionTable FUNCTIONS =
      FunctionTable.of(
          List.of(
              ScalarFunction.named("twice").strict().overload(BIGINT, BIGINT, (Long x) -> 2 * x),
              ScalarFunction.named("upper").overload(STRING, STRING, (String text) -> "own"),
              ScalarFunction.named("width").strict().overload(TAG, INT, (String t) -> t.length()),
              ScalarFunction.named("parse").overload(STRING, INT, (String t) -> Integer.valueOf(t)),
              ScalarFunction.named("mistyped").overload(INT, BIGINT, (Integer x) -> x),
              ScalarFunction.named("price")
                  .overload(STRING, decimal(4, 2), (String t) -> new BigDecimal(t)),
              ScalarFunction.named("prices")
                  .overload(STRING, array(decimal(4, 2)), (String t) -> List.of(new BigDecimal(t))),
              ScalarFunction.named("longs").overload(INT, array(BIGINT), (Integer x) -> List.of(x)),
              ScalarFunction.named("nanos")
                  .overload(INT, TIMESTAMP, (Integer x) -> Instant.ofEpochSecond(0, x)),
              ScalarFunction.named("code").overload(STRING, new CharType(3, true), (String t) -> t),
              WindowFunction.named("pair")
                  .overload(
                      takes(),
                      call ->
                          new WindowOnlyCall(
                              new WindowRoutine(
                                  "pair",
                                  rows -> rows.currentRow() / 2,
                                  WindowRoutine.Property.NEVER_NULL),
                              call.arguments(),
                              INT)),
              AggregateFunction.named("product").reduction(BIGINT, (Long a, Long b) -> a * b),
              TableFunction.named("words")
                  .overload(
                      takes(STRING),
                      struct(new StructField("word", STRING)),
                      text -> Arrays.stream(text.string(0).split(" ")).map(List::of).iterator())));

  private static String rows(String sql) {
    Session session =
        Planner.builder()
            .functions(FUNCTIONS)
            .type(TAG)
            .listener(RuleListener.checkingInvariants())
            .build()
            .newSession();
    session.execute(
        "CREATE TABLE t (n INT, g TAG);"
            + "INSERT INTO t VALUES (2, 'a'), (3, 'A'), (5, 'B'), (NULL, NULL)");
    return session.execute(sql).head().rows().mkString(" ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT TWICE(n) FROM t WHERE twice(n) > twice(2)                   | [6] [10]
          SELECT upper('a'), lower('A')                                      | [own, a]
          SELECT transform(array(1, 2), x -> twice(x))                       | [[2, 4]]
          SELECT CASE WHEN n > 9 THEN parse('x') END FROM t LIMIT 1          | [null]
          SELECT product(n), product(n) FILTER (WHERE n > 9) FROM t          | [30, null]
          SELECT product(DISTINCT n % 2 + 2) FROM t                          | [6]
          SELECT product(n) OVER (ORDER BY n) FROM t WHERE n > 0             | [2] [6] [30]
          SELECT (SELECT product(n) FROM t WHERE n < id) FROM range(3, 5)    | [2] [6]
          SELECT * FROM words('a b')                                         | [a] [b]
          SELECT words('a b')                                                | [a] [b]
          SELECT n, w FROM t LATERAL VIEW words(concat('x', n)) AS w LIMIT 1 | [2, x2]
          SELECT count(*) FROM t GROUP BY g ORDER BY g DESC                  | [1] [2] [1]
          SELECT count(DISTINCT g), CAST(max(g) AS STRING) FROM t            | [2, B]
          SELECT count(*) FROM t x JOIN t y USING (g)                        | [5]
          SELECT n, CAST(g AS STRING) FROM t WHERE g = 'a'                   | [2, a] [3, A]
          SELECT n FROM t WHERE g = 'a' AND CAST(g AS STRING) = 'A'          | [3]
          SELECT n FROM t WHERE g IN ('b', 'c')                              | [5]
          SELECT width(g), typeof(g), width('abc') FROM t LIMIT 1            | [1, tag, 3]
          SELECT size(array_distinct(collect_list(g))) FROM t                | [2]
          SELECT count(*) FROM (SELECT g FROM t UNION SELECT 'b')            | [3]
          """)
  void givesRows(String sql, String expected) {
    assertThat(rows(sql)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT twice(1, 2)                   | WRONG_NUM_ARGS
          SELECT twice(g) FROM t               | DATATYPE_MISMATCH
          SELECT CAST(g AS INT) FROM t         | DATATYPE_MISMATCH
          SELECT n FROM t WHERE product(n) > 1 | INVALID_WHERE_CONDITION
          SELECT price('100')                  | FAILED_EXECUTE_UDF
          SELECT prices('1.5')                 | FAILED_EXECUTE_UDF
          SELECT longs(1)                      | FAILED_EXECUTE_UDF
          SELECT parse('x')                    | FAILED_EXECUTE_UDF
          SELECT n FROM t ORDER BY mistyped(n) | FAILED_EXECUTE_UDF
          """)
  void failsWithAClass(String sql, String errorClass) {
    assertThatThrownBy(() -> rows(sql))
        .isInstanceOfSatisfying(
            SqlException.class, e -> assertThat(e.errorClass()).isEqualTo(errorClass));
  }

  @Test
  void aResultIsHeldAsItsTypeSays() {
    assertThat(rows("SELECT DISTINCT price(p) FROM VALUES ('1.5'), ('1.50'), ('1.495') AS v(p)"))
        .isEqualTo("[1.50]");
    assertThat(rows("SELECT prices('1.50'), nanos(1) = nanos(2), typeof(code('a'))"))
        .isEqualTo("[[1.50], true, string]");
  }

  @Test
  void aWindowFunctionSeesItsPartition() {
    assertThat(rows("SELECT pair() OVER (ORDER BY id) FROM range(3)")).isEqualTo("[0] [0] [1]");
  }
}
