package dev.fixpoint.interop.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.TypeKind;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The optimizer may assume only what each database guarantees. */
final class OtherDatabasesTest {
  private Connection connection;
  private Planner planner;

  private void open(Connection opened, String... statements) throws SQLException {
    connection = opened;
    planner = Planner.builder().catalog(JdbcCatalog.of(connection)).build();
    for (String statement : statements) {
      TestDatabase.execute(connection, statement);
    }
  }

  @AfterEach
  void close() throws SQLException {
    if (connection != null) {
      connection.close();
    }
  }

  private Table table(String name) {
    return (Table) JdbcCatalog.of(connection).lookup("default", name, false).get();
  }

  private String typesOf(String table) {
    return table(table)
        .columns()
        .map(
            column ->
                (column.type().is(TypeKind.UNSUPPORTED) ? "none" : column.type().name())
                    + (column.isNullable() ? "" : "!"))
        .mkString(" ");
  }

  private String optimized(String query) {
    return planner.optimize(planner.analyze(query).plan()).explain();
  }

  @Test
  void sqliteHasOnlyAffinities() throws SQLException {
    open(
        DriverManager.getConnection("jdbc:sqlite::memory:"),
        "CREATE TABLE t (id INTEGER PRIMARY KEY, ms INTEGER, y TINYINT, f FLOAT, c CHAR(2) NOT NULL, b BLOB, n DECIMAL(5,2), d DATE, flag BOOLEAN, anything)",
        "CREATE TABLE k (name TEXT PRIMARY KEY)");
    assertThat(typesOf("t"))
        .isEqualTo("bigint! bigint bigint double string! binary none none none none");
    assertThat(optimized("SELECT id FROM t WHERE ms > 1600000000000")).contains("> 1600000000000");
    assertThat(table("t").uniqueKeys()).hasSize(1);
    assertThat(table("k").uniqueKeys()).as("a key that may be NULL").isEmpty();
  }

  @Test
  void sqliteCollatesColumnsOfTablesAndOfViews() throws SQLException {
    open(
        DriverManager.getConnection("jdbc:sqlite::memory:"),
        "CREATE TABLE t (a TEXT, b TEXT NOT NULL COLLATE NOCASE, c TEXT COLLATE RTRIM, d TEXT COLLATE BINARY)",
        "CREATE VIEW v AS SELECT a, b FROM t");
    assertThat(typesOf("t")).isEqualTo("string none! none string");
    assertThat(typesOf("v")).isEqualTo("string none");
    TestDatabase.execute(connection, "CREATE TEMP TABLE t (x REAL)");
    assertThat(typesOf("t")).isEqualTo("double");
  }

  @Test
  void h2LendsCodesToOtherTypes() throws SQLException {
    open(
        DriverManager.getConnection("jdbc:h2:mem:"),
        "CREATE TABLE t (id INT PRIMARY KEY, f DECFLOAT(10), n NUMERIC(5,2), s VARCHAR(9), i VARCHAR_IGNORECASE(9), c CHAR(3), u UUID, e ENUM('b', 'a'))");
    assertThat(typesOf("t")).isEqualTo("int! none decimal(5,2) string none char(3) none none");
    assertThat(optimized("SELECT id FROM public.t")).contains("Relation");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET IGNORECASE TRUE",
        "SET COLLATION ENGLISH",
        "SET COLLATION ENGLISH STRENGTH PRIMARY"
      })
  void h2CollatesWholeDatabases(String setting) throws SQLException {
    open(DriverManager.getConnection("jdbc:h2:mem:"), setting, "CREATE TABLE t (s VARCHAR(9))");
    assertThat(typesOf("t")).isEqualTo("none");
  }

  @Test
  void hsqldbPadsTextUnlessItIsToldNotTo() throws SQLException {
    open(
        DriverManager.getConnection("jdbc:hsqldb:mem:padding;shutdown=true"),
        "CREATE TABLE t (a INT, s VARCHAR(9), u VARCHAR(9) COLLATE SQL_TEXT_UCC, i INTERVAL DAY)");
    assertThat(typesOf("t")).isEqualTo("int none none none");
    assertThat(
            planner
                .analyze("SELECT a FROM t WHERE s = 'a' AND s = 'a '")
                .diagnostics()
                .head()
                .message())
        .contains("VARCHAR COLLATE");
    TestDatabase.execute(connection, "SET DATABASE COLLATION SQL_TEXT NO PAD");
    TestDatabase.execute(connection, "CREATE TABLE plain (s VARCHAR(9))");
    assertThat(typesOf("plain")).isEqualTo("string");
  }

  @Test
  @Tag("engines")
  void mariaDbTypesGoByTheServersNames() throws SQLException {
    open(
        TestDatabase.newMariaDbDatabase(),
        """
        CREATE TABLE t (id INT PRIMARY KEY, flag BOOLEAN, u BIGINT UNSIGNED, n DECIMAL(5,2), s VARCHAR(9),
          padded VARCHAR(9) COLLATE utf8mb4_bin, exact VARCHAR(9) COLLATE utf8mb4_nopad_bin,
          e ENUM('b', 'a') COLLATE utf8mb4_nopad_bin, y YEAR, h TIME, d DATE NOT NULL, at DATETIME)
        """);
    assertThat(typesOf("t"))
        .isEqualTo(
            "int! tinyint decimal(20,0) decimal(5,2) none none string none none none date timestamp_ntz");
    assertThat(table("t").uniqueKeys()).hasSize(1);
  }

  @Test
  @Tag("engines")
  void mariaDbsDatabasesAreSchemas() throws SQLException {
    open(TestDatabase.newMariaDbDatabase(), "CREATE TABLE t (a INT)");
    String own = connection.getCatalog();
    TestDatabase.execute(connection, "CREATE DATABASE " + own + "_2");
    TestDatabase.execute(connection, "CREATE TABLE " + own + "_2.t (b INT)");
    assertThat(optimized("SELECT a, b FROM t x, " + own + "_2.t y"))
        .contains(own + ".t [", own + "_2.t [");
  }

  @Test
  @Tag("engines")
  void mariaDbIsLeftWithoutATransaction() throws SQLException {
    open(TestDatabase.newMariaDbDatabase(), "CREATE TABLE t (a INT PRIMARY KEY)");
    connection.setAutoCommit(false);
    assertThat(typesOf("t")).isEqualTo("int!");
    assertThat(
            new Metadata(connection).ask("SELECT @@in_transaction", row -> row.getInt(1)).single())
        .isZero();
  }
}
