package dev.fixpoint.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.sql.command.CreateTable;
import dev.fixpoint.unresolved.UnresolvedOrdinal;
import dev.fixpoint.unresolved.UnresolvedSelect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryParsingTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>>",
      textBlock =
          """
          FROM a, b LEFT JOIN c ON x                      =>> Join LEFT x <Join INNER <a; b>; c>
          FROM a NATURAL FULL JOIN (b ANTI JOIN c)        =>> Join NATURAL FULL <a; Join ANTI <b; c>>
          FROM a, LATERAL f(x) g(y)                       =>> LateralJoin INNER <a; SubqueryAlias g(y) <UnresolvedTableValuedFunction f(x)>>
          FROM a LATERAL VIEW OUTER f(x) v AS p, q        =>> Generate OUTER f(x) AS v(p, q) <a>
          FROM VALUES (1, 2), (3, 4) v(x, y), a           =>> Join INNER <SubqueryAlias v <UnresolvedInlineTable (x, y) VALUES (1, 2), (3, 4)>; a>
          FROM a TABLESAMPLE (BUCKET 1 OUT OF 4) s        =>> SubqueryAlias s <Sample 0.25 <a>>
          FROM a PIVOT (sum(x) s FOR y IN (1 AS one))     =>> Pivot [sum(x) AS s] FOR [y] IN [1 AS one] <a>
          FROM a UNPIVOT (v FOR n IN (x AS p, y))         =>> Unpivot (v) FOR n IN [(x) AS p, (y)] <a>
          FROM a SELECT x WHERE y                         =>> Project [x] <Filter y <a>>
          SELECT DISTINCT x FROM a ORDER BY 1 LIMIT 2     =>> Limit 2 <Project DISTINCT [x] ORDER BY [1 ASC] <a>>
          SELECT x FROM a GROUP BY x, y WITH CUBE         =>> Aggregate [x] GROUP BY [CUBE(x, y)] <a>
          SELECT x FROM a GROUP BY y GROUPING SETS (())   =>> Aggregate [x] GROUP BY [y GROUPING SETS(())] <a>
          SELECT x FROM a GROUP BY z, ROLLUP((x, y), z)   =>> Aggregate [x] GROUP BY [z, ROLLUP((x, y), z)] <a>
          SELECT x FROM a WINDOW v AS w, w AS ()          =>> Project [x] WINDOW v AS () WINDOW w AS () <a>
          SELECT * EXCEPT (x) FROM a EXCEPT (TABLE b)     =>> Except DISTINCT <Project [* EXCEPT (x)] <a>; b>
          SELECT x left, y offset FROM a                  =>> Project [x AS left, y AS offset] <a>
          TABLE a UNION TABLE b INTERSECT TABLE c         =>> Union DISTINCT <a; Intersect DISTINCT <b; c>>
          TABLE a UNION TABLE b UNION TABLE c MINUS FROM d =>> Except DISTINCT <Union DISTINCT <a; b; c>; d>
          TABLE a UNION ALL TABLE b ORDER BY x OFFSET 1   =>> Limit ALL OFFSET 1 <Sort [x ASC] <Union ALL <a; b>>>
          WITH RECURSIVE r(n) AS (TABLE a) TABLE r        =>> With RECURSIVE [r(n)] <a; r>
          FROM a |> SET x = 1, y = 2 | DROP z             =>> Project DROP [z] <Project SET y = 2 <Project SET x = 1 <a>>>
          FROM a |> AGGREGATE GROUP BY x k |> ORDER BY k  =>> Sort [k ASC] <Aggregate [] GROUP BY [x AS k] <a>>
          """)
  void readsAs(String sql, String expected) {
    assertThat(Parsing.outline(Parsing.query(sql)).replace("UnresolvedRelation ", ""))
        .isEqualTo(expected);
  }

  @Test
  void onlyAnIntegerIsAnOrdinal() {
    UnresolvedSelect select =
        (UnresolvedSelect)
            Parsing.query("SELECT 1 FROM t GROUP BY 1, 1L, '1', 1 + 0, -2 ORDER BY 3");
    assertThat(
            select
                .expressions()
                .flatMap(root -> root.collect(UnresolvedOrdinal.class))
                .map(UnresolvedOrdinal::position))
        .containsExactly(1, -2, 3);
  }

  @Test
  void readsWhatShowCreateTablePrints() {
    CreateTable table =
        (CreateTable)
            Parsing.statement(
                """
                CREATE TABLE spark_catalog.default.t (
                  a INT NOT NULL DEFAULT 1 COMMENT 'first',
                  s STRUCT<f: INT COMMENT 'field'>,
                  v VARIANT,
                  CONSTRAINT pk PRIMARY KEY (a) NOT ENFORCED NORELY,
                  CONSTRAINT positive CHECK (a > 0))
                USING parquet
                OPTIONS ('compression' = 'zstd', row.group 2)
                PARTITIONED BY (day STRING, bucket(4, a))
                CLUSTERED BY (a) SORTED BY (a ASC) INTO 2 BUCKETS
                ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE
                COMMENT 'a table' LOCATION 'file:/t' TBLPROPERTIES ('owner' = 'me')
                """);
    assertThat(
            table
                .columns()
                .map(column -> column.name() + " " + column.type() + " " + column.notNull()))
        .containsExactly(
            "a int true", "s struct<f:int> false", "v variant false", "day string false");
    assertThat(table.layout().properties())
        .hasToString(
            "{provider=parquet, compression=zstd, row.group=2, comment=a table, location=file:/t, owner=me}");
  }
}
