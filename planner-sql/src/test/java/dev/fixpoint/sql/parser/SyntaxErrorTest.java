package dev.fixpoint.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.diagnostic.Diagnostic;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxErrorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          SELECT a,, b                      | 10 | expected an expression, but found `,`; is the comma before it one too many?
          CREATE TABLE t (a INT,)           | 23 | or a name, but found `)`; is the comma before it one too many?
          SELECT a b c                      | 12 | is a comma missing?
          SELECT t.a t.b                    | 13 | is a comma missing before `t`?
          SELECT f(a b)                     | 12 | is a comma or an operator missing?
          SELECT (a + 1 FROM t              | 15 | the `(` at line 1, column 8 is never closed
          SELECT a + 1) FROM t              | 13 | this `)` closes nothing
          SELECT 'abc                       |  8 | this quote is never closed
          SELECT 'it's a' FROM t            |  8 | is a quote missing, or not escaped?
          SELECT ‘a’                        |  8 | is a curly quote
          SELECT a @ b                      | 10 | the character `@` means nothing here
          SELECT a FROM t ORDER a           | 23 | is BY missing after `ORDER`?
          SELECT a FROM WHERE b             | 15 | expected a table or a subquery, but found `WHERE`
          SELECT a = NOT b                  | 12 | expected an expression, but found `NOT`
          SELECT a FROM t WHERE             | 22 | expected an expression, but the statement ends here
          SELECT a FROM t SELECT b          | 17 | is a semicolon missing before it?
          SELECT CAST(a INT)                | 15 | expected AS, but found `INT`
          SELECT CAST(a AS)                 | 17 | expected a type
          SELECT CASE WHEN a THEN b FROM t  | 27 | expected END
          FROM a LEFT OUTR JOIN b           | 13 | looks like a misspelled keyword
          FROM a AS left JOIN b             | 11 | as an alias it needs backquotes
          SELECT TOP 5 a FROM t             |  8 | end the query with LIMIT
          SELECT a FROM t LIMIT 1, 2        | 24 | write LIMIT count OFFSET skipped
          SELECT a // note                  | 10 | a comment starts with --
          SELECT a FROM t WHERE a => 1      | 25 | to compare, write >=
          SELECT [a] FROM t                 |  8 | quoted with backquotes
          FROM t ORDER BY a WHERE b         | 19 | the order is FROM, WHERE
          TABLE t LIMIT 1 ORDER BY a        | 17 | `ORDER` is out of place
          TABLE t LIMIT 1 UNION TABLE t     | 17 | needs parentheses
          """)
  void saysWhatAndWhere(String sql, int column, String message) {
    Diagnostic fault = Parsing.fault(sql);
    assertThat(fault.errorClass()).isEqualTo("PARSE_SYNTAX_ERROR");
    assertThat(fault.message()).contains(message);
    assertThat(fault.span().column()).isEqualTo(column);
  }

  @ParameterizedTest
  @CsvSource({
    "SELEC 1, SELEC, SELECT",
    "SELECT a FROM t ORDER BY a DSC, DSC, DESC",
    "SELECT CAST(a AS strng), strng, string",
    "SELECT a FORM t, FORM, FROM",
    "SELECT a FROM t WHER b, WHER, WHERE",
    "SELECT a FROM t WHERE b ODER BY a, ODER, ORDER",
    "SELECT a FROM t LEFT JION u, JION, JOIN"
  })
  void suggestsTheKeyword(String sql, String misspelled, String keyword) {
    Diagnostic fault = Parsing.fault(sql);
    assertThat(fault.span().text()).isEqualTo(misspelled);
    assertThat(fault.suggestions()).containsExactly(keyword);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>>",
      quoteCharacter = '#',
      textBlock =
          """
          SELECT a, FROM t                               =>> TRAILING_COMMA_IN_SELECT
          SELECT 1 /* open                               =>> UNCLOSED_BRACKETED_COMMENT
          TABLE a-b                                      =>> INVALID_IDENTIFIER
          SELECT 128Y                                    =>> INVALID_NUMERIC_LITERAL_RANGE
          SELECT 1e309                                   =>> INVALID_NUMERIC_LITERAL_RANGE
          SELECT 1e2000000000BD                          =>> DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION
          SELECT X'zz'                                   =>> INVALID_TYPED_LITERAL
          SELECT name 'x'                                =>> UNSUPPORTED_TYPED_LITERAL
          SELECT a::char                                 =>> DATATYPE_MISSING_SIZE
          SELECT a::array                                =>> INCOMPLETE_TYPE_DEFINITION
          SELECT a::int(3)                               =>> UNSUPPORTED_DATATYPE
          SELECT a LIKE b ESCAPE 'xy'                    =>> INVALID_ESC
          SELECT a IN ()                                 =>> INVALID_SQL_SYNTAX
          SELECT ?, :a                                   =>> INVALID_QUERY_MIXED_QUERY_PARAMETERS
          VALUES (1, 2), (3)                             =>> INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH
          WITH a AS (TABLE t), A AS (TABLE t) TABLE a    =>> DUPLICATED_CTE_NAMES
          FROM a NATURAL CROSS JOIN b                    =>> INCOMPATIBLE_JOIN_TYPES
          FROM a FULL JOIN LATERAL (TABLE b)             =>> INVALID_LATERAL_JOIN_TYPE
          FROM a TABLESAMPLE (101 PERCENT)               =>> INVALID_TABLESAMPLE_FRACTION
          FROM a |> ORDER BY x LIMIT 1                   =>> MULTIPLE_QUERY_RESULT_CLAUSES_WITH_PIPE_OPERATORS
          """)
  void hasSparksClass(String sql, String errorClass) {
    Diagnostic fault = Parsing.fault(sql);
    assertThat(fault.errorClass()).isEqualTo(errorClass);
    assertThat(fault.span().isKnown()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE t (a INT MASK hide)",
        "EXPLAIN CODEGEN SELECT 1",
        "EXPLAIN DROP TABLE t",
        "SELECT * FROM t a ASOF JOIN u b MATCH_CONDITION (a.ts >= b.ts)",
        "SELECT * FROM JSON_TABLE(j, '$[*]' COLUMNS (a INT))",
        "SELECT CAST(a AS GEOMETRY)",
        "SELECT a COLLATE UNICODE"
      })
  void validSparkIsNoSyntaxError(String sql) {
    assertThat(Parsing.fault(sql).errorClass()).isEqualTo("UNSUPPORTED_FEATURE");
  }
}
