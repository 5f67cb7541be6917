package dev.fixpoint.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.build.Terms;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedExpression;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedParameter;
import io.vavr.collection.Array;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionParsingTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>>",
      quoteCharacter = '#',
      textBlock =
          """
          1 + 2 * 3 - 4                       =>> ((1 + (2 * 3)) - 4)
          a | b ^ c & d << 1 + 2              =>> (a | (b ^ (c & (d << (1 + 2)))))
          a + b || c DIV d                    =>> ((a + b) || (c DIV d))
          a == b <> c !> d                    =>> (((a = b) != c) <= d)
          a OR b AND NOT c AND d OR ! e       =>> (a OR (b AND not(c) AND d) OR not(e))
          - -1 + -a + ~+b                     =>> ((negative(-1) + negative(a)) + ~(positive(b)))
          a NOT BETWEEN 1 AND 2 AND b         =>> (not(between(a, 1, 2)) AND b)
          a NOT IN (1, 2)                     =>> not(in(a, 1, 2))
          (a, b) IN (SELECT 1, 2)             =>> ((a, b) IN subquery())
          a IN ((SELECT 1))                   =>> in(a, scalarsubquery())
          a IN ((SELECT 1) UNION SELECT 2)    =>> ((a) IN subquery())
          ((SELECT 1) + 1)                    =>> (scalarsubquery() + 1)
          f((SELECT 1))                       =>> f(scalarsubquery())
          exists(a, x -> x)                   =>> exists(a, (x) -> x)
          a NOT LIKE ANY (b, c)               =>> (not((a LIKE b)) OR not((a LIKE c)))
          a ILIKE b ESCAPE '!'                =>> ilike(a, b, '!')
          a REGEXP b                          =>> (a RLIKE b)
          a IS NOT TRUE                       =>> not((a <=> true))
          a IS DISTINCT FROM b                =>> not((a <=> b))
          a IS NOT UNKNOWN                    =>> isnotnull(not(a))
          a.b[1].c::int                       =>> CAST(a.b[1]['c'] AS int)
          db.f(t.*, n => 1, (x, y) -> x)      =>> db.f(t.*, n => 1, (x, y) -> x)
          (a AS x, b)                         =>> struct(a AS x, b)
          trim(LEADING 'x' FROM s)            =>> ltrim('x', s)
          position(a IN b) + position(a, b)   =>> (position(a, b) + position(a, b))
          substr(s FROM 1 FOR 2)              =>> substring(s, 1, 2)
          overlay(a PLACING b FROM 1)         =>> overlay(a, b, 1)
          extract(year FROM d)                =>> extract('year', d)
          dateadd(day, 1, t)                  =>> timestampadd('DAY', 1, t)
          first(a IGNORE NULLS)               =>> first(a) IGNORE NULLS
          abs(last(a) IGNORE NULLS)           =>> abs(last(a) IGNORE NULLS)
          sum(a) OVER (ROWS 1 PRECEDING)      =>> sum(a) OVER (ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)
          CASE end WHEN 1 THEN end END        =>> CASE end WHEN 1 THEN end END
          IDENTIFIER('a.' || '`b c`')         =>> a.`b c`
          1a + `x``y` + größe                 =>> ((`1a` + `x``y`) + größe)
          /* a /* b */ c */ 1 /*+ hint */     =>> 1
          """)
  void readsAs(String sql, String expected) {
    assertThat(Parsing.expression(sql)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          -2147483648                   | int                    | -2147483648
          2147483648                    | bigint                 | 2147483648
          9223372036854775808           | decimal(19,0)          | 9223372036854775808
          -128y                         | tinyint                | -128
          1S                            | smallint               | 1
          .050                          | decimal(3,3)           | 0.050
          1.                            | decimal(1,0)           | 1
          1e2BD                         | decimal(3,0)           | 100
          9.e+1                         | double                 | 90.0
          1.5f                          | float                  | 1.5
          'a''b' "c" r'\\n'             | string                 | a'bc\\n
          '\\101\\u0042\\q\\%'          | string                 | ABq\\%
          X'616'                        | binary                 | [6, 22]
          DATE '2020-1-2'               | date                   | 2020-01-02
          INTERVAL 1 DAY - '2' HOURS    | interval day to hour   | 79200000000
          INTERVAL -'1-2' YEAR TO MONTH | interval year to month | -14
          """)
  void literalHasTypeAndValue(String sql, String type, String value) {
    Literal literal = ((UnresolvedLiteral) Parsing.expression(sql)).literal();
    assertThat(literal.type()).hasToString(type);
    assertThat(literal.value() instanceof byte[] bytes ? Arrays.toString(bytes) : literal.value())
        .hasToString(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NUMERIC                                | decimal(10,0)
          dec(5)                                 | decimal(5,0)
          TIMESTAMP WITHOUT TIME ZONE            | timestamp_ntz
          INTERVAL DAY TO MINUTE                 | interval day to minute
          MAP<STRING, ARRAY<ARRAY<VARCHAR(3)>>>  | map<string,array<array<varchar(3)>>>
          STRUCT<from: INT NOT NULL, b STRUCT<>> | struct<from:int,b:struct<>>
          """)
  void typeIsSpelled(String sql, String expected) {
    assertThat(Parsing.PARSER.type(new Source("test", sql))).hasToString(expected);
  }

  @Test
  void everyNodeHasItsSpan() {
    Array<String> texts =
        Parsing.expression("NOT (t.a + 1) * f(x) IS NULL")
            .collect(UnresolvedExpression.class)
            .map(node -> node.span().text());
    assertThat(texts)
        .containsExactly(
            "NOT (t.a + 1) * f(x) IS NULL",
            "(t.a + 1) * f(x) IS NULL",
            "(t.a + 1) * f(x)",
            "t.a + 1",
            "t.a",
            "1",
            "f(x)",
            "x");
  }

  @Test
  void questionMarksAreNumberedInTheOrderOfTheText() {
    assertThat(
            Parsing.expression("? BETWEEN f(?) AND ?")
                .collect(UnresolvedParameter.class)
                .map(UnresolvedParameter::name))
        .containsExactly("1", "2", "3");
  }

  @Test
  void rewritingKeepsEachClauseInItsPlace() {
    String sql =
        "f(a) WITHIN GROUP (ORDER BY b ASC) FILTER (WHERE CASE c WHEN d THEN e END) OVER (PARTITION BY g ORDER BY h ASC)";
    Expression renamed =
        Parsing.expression(sql)
            .transformUp(
                node ->
                    node instanceof UnresolvedAttribute name
                        ? Terms.column("t", name.nameParts().head())
                        : node);
    assertThat(renamed).hasToString(sql.replaceAll("\\b([a-eg-h])\\b", "t.$1"));
  }
}
