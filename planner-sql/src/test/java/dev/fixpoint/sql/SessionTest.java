package dev.fixpoint.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.SqlException;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionTest {
  private final Session session = Planner.builder().build().newSession();

  private String rows(String script) {
    return session.execute(script).last().rows().mkString(" ");
  }

  private String failure(String script) {
    Diagnostic fault =
        catchThrowableOfType(SqlException.class, () -> session.execute(script)).diagnostic();
    assertThat(fault.spanInStatement().isKnown()).isTrue();
    return fault.errorClass();
  }

  @Test
  void insertConvertsValuesAndFillsInDefaults() {
    session.execute(
        """
        CREATE TABLE t (a BIGINT, b STRING DEFAULT 'none', c CHAR(3));
        INSERT INTO t VALUES (1, 2, 'x');
        INSERT INTO t (c, a) SELECT 'y', 2;
        INSERT INTO t VALUES (3, DEFAULT, DEFAULT);
        INSERT INTO t BY NAME SELECT 'z' AS B, 4 AS a;
        """);
    assertThat(rows("TABLE t ORDER BY a"))
        .isEqualTo("[1, 2, x  ] [2, none, y  ] [3, none, null] [4, z, null]");
  }

  @Test
  void overwriteReplacesOnlyTheGivenPartition() {
    session.execute(
        """
        CREATE TABLE t (p INT, v STRING) PARTITIONED BY (p);
        INSERT INTO t VALUES ('a', 1), ('b', 2);
        INSERT OVERWRITE t PARTITION (p = '2') VALUES ('c');
        """);
    assertThat(rows("TABLE t ORDER BY p")).isEqualTo("[a, 1] [c, 2]");
    assertThat(rows("INSERT OVERWRITE TABLE t SELECT v, p + 1 FROM t WHERE p = 1; TABLE t"))
        .isEqualTo("[a, 2]");
  }

  @Test
  void insertsThatShareAFromClauseReadTheSameRows() {
    session.execute(
        "CREATE TABLE t AS SELECT 1 AS a; FROM t INSERT INTO t SELECT a + 1 INSERT INTO t SELECT a + 2");
    assertThat(rows("TABLE t ORDER BY a")).isEqualTo("[1] [2] [3]");
  }

  @Test
  void aFailedInsertChangesNothing() {
    session.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(1)); INSERT INTO t VALUES (1, 'a')");
    assertThat(failure("INSERT INTO t VALUES (2, 'b'), (1, 'c')")).isEqualTo("DUPLICATE_KEY");
    assertThat(failure("INSERT INTO t VALUES (2, 'b'), (NULL, 'c')"))
        .isEqualTo("NOT_NULL_ASSERT_VIOLATION");
    assertThat(failure("INSERT INTO t VALUES (2, 'b'), (3, 'long')"))
        .isEqualTo("EXCEED_LIMIT_LENGTH");
    assertThat(rows("INSERT INTO t VALUES (2, 'b'); TABLE t")).isEqualTo("[1, a] [2, b]");
  }

  @Test
  void onlyKeysThatHoldForEveryRowArePromised() {
    Catalog catalog =
        Catalogs.fromDdl(
            "CREATE TABLE t (a INT, b INT UNIQUE, c INT NOT NULL, PRIMARY KEY (A), UNIQUE (c) NOT ENFORCED) USING orc");
    Table table = (Table) catalog.lookup("default", "t", false).get();
    assertThat(table.uniqueKeys()).containsExactly(Array.of("a"));
    assertThat(table.columns().map(TableColumn::isNullable)).containsExactly(false, true, false);
    assertThat(table.properties()).containsEntry("provider", "orc");
  }

  @Test
  void aPlanKeepsTheRowsThatItWasMadeFor() {
    Query before = session.execute("CREATE TABLE t AS VALUES (1); TABLE t").head();
    session.execute("INSERT INTO t VALUES (2)");
    assertThat(before.rows()).containsExactly(List.of(1));
  }

  @Test
  void aViewIsReadInTheDatabaseThatItWasMadeIn() {
    session.execute(
        """
        CREATE DATABASE shop; CREATE TABLE t AS SELECT 'default' AS s; USE shop;
        CREATE TABLE t AS SELECT 'shop' AS s;
        CREATE VIEW default.v (place COMMENT 'where') AS SELECT s FROM t;
        USE spark_catalog.default
        """);
    assertThat(rows("SELECT place FROM v")).isEqualTo("[shop]");
  }

  @Test
  void aTemporaryViewHidesATableUntilItIsDropped() {
    session.execute(
        "CREATE TABLE t AS VALUES (1); CREATE TEMP VIEW t AS VALUES (2); CREATE GLOBAL TEMP VIEW t AS VALUES (3)");
    assertThat(rows("SELECT * FROM t, default.t, global_temp.t")).isEqualTo("[2, 1, 3]");
    assertThat(session.visibleEntries().map(CatalogEntry::name))
        .containsExactly(TableName.temporary("t"));
    assertThat(rows("DROP VIEW t; TABLE t")).isEqualTo("[1]");
  }

  @Test
  void ifExistsAndOrReplaceDecideAboutANameThatIsTaken() {
    session.execute(
        "CREATE TABLE t AS VALUES (1); CREATE TABLE IF NOT EXISTS t AS VALUES (2); DROP TABLE IF EXISTS nowhere.t");
    assertThat(rows("TABLE t")).isEqualTo("[1]");
    assertThat(rows("CREATE OR REPLACE TABLE t AS SELECT col1 + 2 FROM t; TABLE t"))
        .isEqualTo("[3]");
    assertThat(rows("CREATE TABLE copy LIKE t; SELECT count(*) FROM copy")).isEqualTo("[0]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          CREATE TABLE T (a INT)                           | TABLE_OR_VIEW_ALREADY_EXISTS
          CREATE TEMP VIEW tv AS TABLE t                   | TEMP_TABLE_OR_VIEW_ALREADY_EXISTS
          CREATE TABLE n (a INT, A INT)                    | COLUMN_ALREADY_EXISTS
          CREATE TABLE n (a INT) PARTITIONED BY (b)        | COLUMN_NOT_DEFINED_IN_TABLE
          CREATE TABLE n (a INT DEFAULT 'x')               | INVALID_DEFAULT_VALUE
          CREATE TABLE nowhere.n (a INT)                   | SCHEMA_NOT_FOUND
          CREATE TABLE a.b.c (a INT)                       | REQUIRES_SINGLE_PART_NAMESPACE
          CREATE VIEW n (a, b) AS TABLE t                  | CREATE_VIEW_COLUMN_ARITY_MISMATCH
          CREATE VIEW n AS TABLE tv                        | INVALID_TEMP_OBJ_REFERENCE
          CREATE OR REPLACE VIEW t AS VALUES 1             | EXPECT_VIEW_NOT_TABLE
          CREATE OR REPLACE TEMP VIEW tv AS TABLE tv       | RECURSIVE_VIEW
          CREATE TEMP VIEW d.n AS TABLE t                  | INVALID_TEMP_OBJ_QUALIFIER
          CREATE DATABASE D                                | SCHEMA_ALREADY_EXISTS
          INSERT INTO t VALUES (1, 2)                      | INSERT_COLUMN_ARITY_MISMATCH
          INSERT INTO t VALUES ('1')                       | INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST
          INSERT INTO t VALUES (1e10)                      | CAST_OVERFLOW_IN_TABLE_INSERT
          INSERT INTO t (b) VALUES (1)                     | UNRESOLVED_COLUMN
          INSERT INTO t (a, a) VALUES (1, 1)               | COLUMN_ALREADY_EXISTS
          INSERT INTO t PARTITION (a = 1) VALUES (1)       | PARTITIONS_NOT_FOUND
          INSERT INTO tv VALUES (1)                        | EXPECT_TABLE_NOT_VIEW
          DROP VIEW t                                      | WRONG_COMMAND_FOR_OBJECT_TYPE
          DROP TABLE n                                     | TABLE_OR_VIEW_NOT_FOUND
          DROP DATABASE d                                  | SCHEMA_NOT_EMPTY
          DROP DATABASE d CASCADE; TABLE d.u               | TABLE_OR_VIEW_NOT_FOUND
          USE nowhere                                      | SCHEMA_NOT_FOUND
          """)
  void refusesWithSparksClass(String script, String errorClass) {
    session.execute(
        "CREATE TABLE t (a INT); CREATE TEMP VIEW tv AS TABLE t; CREATE DATABASE d; CREATE TABLE d.u (a INT)");
    assertThat(failure(script)).isEqualTo(errorClass);
  }

  @Test
  void seesThePlannersCatalogsAndNeverChangesThem() {
    Planner planner =
        Planner.builder().catalog(Catalogs.fromDdl("CREATE TABLE t AS VALUES (1)")).build();
    Session own = planner.newSession();
    assertThat(own.execute("CREATE TABLE u AS TABLE t; TABLE u").head().rows())
        .containsExactly(List.of(1));
    assertThatThrownBy(() -> own.execute("DROP TABLE t"))
        .hasMessageContaining("UNSUPPORTED_FEATURE");
    assertThatThrownBy(() -> own.execute("INSERT INTO t VALUES (2)"))
        .hasMessageContaining("UNSUPPORTED_FEATURE");
    assertThat(planner.analyze("TABLE u").isValid()).isFalse();
    assertThat(own.planner().analyze("TABLE u").isValid()).isTrue();
  }

  @Test
  void statementsKeepTheirPlaceInTheFileAndFailOneByOne() {
    List<Statement> statements = new ArrayList<>();
    session
        .split(new Source("a.sql", "SELECT (;\n  EXPLAIN EXTENDED SELECT 1;\nSELECT x"))
        .forEach(statements::add);
    assertThatThrownBy(() -> session.execute(statements.get(0), QueryContext.DEFAULT))
        .hasMessageStartingWith("a.sql:1:9: PARSE_SYNTAX_ERROR");
    assertThat(session.execute(statements.get(1), QueryContext.DEFAULT).get().kind())
        .isEqualTo(Query.Kind.EXPLAIN_EXTENDED);
    assertThat(
            session
                .execute(statements.get(2), QueryContext.DEFAULT)
                .get()
                .analysis()
                .diagnostics()
                .head()
                .span())
        .hasToString("a.sql:3:8");
  }

  @Test
  void whereCaseCountsOneSpellingDoesNotReplaceAnother() {
    Session exact = Planner.builder().caseSensitive(true).build().newSession();
    exact.execute("CREATE TABLE t AS SELECT 1 AS a");
    assertThat(
            catchThrowableOfType(SqlException.class, () -> exact.execute("CREATE TABLE T (b INT)")))
        .hasMessageContainingAll("UNSUPPORTED_FEATURE", "letter case");
    assertThat(exact.execute("TABLE t").head().rows().mkString()).isEqualTo("[1]");
  }
}
