package dev.fixpoint.interop.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.TpchData;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a catalog does on every database. */
abstract class CatalogContract {
  private final TestDatabase database;
  Connection connection;
  JdbcCatalog catalog;
  Planner planner;

  CatalogContract(TestDatabase database) {
    this.database = database;
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = database.open();
    catalog = JdbcCatalog.of(connection);
    planner = Planner.builder().catalog(catalog).build();
  }

  @AfterEach
  void disconnect() throws SQLException {
    if (connection != null) {
      connection.close();
    }
  }

  void execute(String sql) throws SQLException {
    TestDatabase.execute(connection, sql);
  }

  Table table(String name) {
    return (Table) catalog.lookup("default", name, false).get();
  }

  String columnsOf(String query) {
    return planner
        .analyze(query)
        .plan()
        .output()
        .map(c -> c.name() + " " + c.type())
        .mkString(", ");
  }

  Diagnostic faultOf(String query) {
    return planner.analyze(query).diagnostics().head();
  }

  /** Each line is a stored type and what it becomes; a star means that it needs a cast. */
  void assertTypes(String lines) throws SQLException {
    Array<String> stored = Array.ofAll(lines.lines()).map(line -> line.split(" -> ")[0]);
    execute(
        stored
            .zipWithIndex((type, i) -> "c" + i + " " + type)
            .mkString("CREATE TABLE t (", ",", ")"));
    assertThat(
            stored
                .zipWith(table("t").columns(), (type, c) -> type + " -> " + mappingOf(c))
                .asJava())
        .containsExactlyElementsOf(lines.lines().toList());
  }

  private static String mappingOf(TableColumn column) {
    if (column.type().is(TypeKind.UNSUPPORTED)) {
      return "none";
    }
    return column.type() + (((StoredType) column.handle().get()).needsCast() ? "*" : "");
  }

  @Test
  void readsColumnsNullabilityAndThePrimaryKeyInItsOrder() throws SQLException {
    execute("CREATE TABLE t (a INT, b BIGINT, c TEXT NOT NULL, d DATE, PRIMARY KEY (b, a))");

    assertThat(table("t").columns().mkString(", "))
        .isEqualTo("a int NOT NULL, b bigint NOT NULL, c string NOT NULL, d date");
    assertThat(table("t").uniqueKeys().asJava()).containsExactly(Array.of("b", "a"));
    assertThat(table("t").name())
        .isEqualTo(new TableName(connection.getCatalog(), connection.getSchema(), "t"));
  }

  @Test
  void theOptimizerUsesKeysAndNullability() throws SQLException {
    execute(
        "CREATE TABLE fact (id INT NOT NULL, kind INT); CREATE TABLE kind (id INT PRIMARY KEY)");
    String query =
        "SELECT f.id FROM fact f LEFT JOIN kind k ON f.kind = k.id WHERE f.id IS NOT NULL";

    assertThat(planner.optimize(planner.analyze(query).plan()).explain())
        .doesNotContain("Join", "Filter");
  }

  @Test
  void aViewIsATableWithoutConstraints() throws SQLException {
    execute("CREATE TABLE t (a INT PRIMARY KEY)");
    execute("CREATE VIEW v AS SELECT r.a FROM t l LEFT JOIN t r ON l.a < r.a");

    assertThat(table("v").columns().mkString()).isEqualTo("a int");
    assertThat(table("v").uniqueKeys()).isEmpty();
    assertThat(table("v").properties()).containsEntry("kind", "VIEW");
  }

  @Test
  void eachQuerySeesTheDatabaseAsItIsThen() throws SQLException {
    assertThat(faultOf("SELECT * FROM t").errorClass()).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
    execute("CREATE TABLE t (a INT, b INT)");
    assertThat(columnsOf("SELECT * FROM t")).isEqualTo("a int, b int");
    execute("ALTER TABLE t DROP COLUMN a; ALTER TABLE t ADD COLUMN c DATE");
    assertThat(columnsOf("SELECT * FROM t")).isEqualTo("b int, c date");
    execute("DROP TABLE t");
    assertThat(faultOf("SELECT * FROM t").errorClass()).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
  }

  @Test
  void namesAreNotPatterns() throws SQLException {
    List<String> names = List.of("axb", "a_b", "a%b", "a\\b", "a\\_b", "a'b", "a.b", "%");
    for (String name : names) {
      execute("CREATE TABLE \"%s\" (\"in %s\" INT PRIMARY KEY)".formatted(name, name));
    }

    for (String name : names) {
      assertThat(columnsOf("SELECT * FROM `" + name + "`")).isEqualTo("in " + name + " int");
      assertThat(table(name).uniqueKeys().asJava()).containsExactly(Array.of("in " + name));
    }
    for (String absent : List.of("a__", "a%", "", "a\0b")) {
      assertThat(catalog.lookup("default", absent, false)).isEmpty();
    }
  }

  @Test
  void schemaNamesAreNotPatterns() throws SQLException {
    execute("CREATE SCHEMA s_1; CREATE TABLE s_1.t (a INT)");
    execute("CREATE SCHEMA sx1; CREATE TABLE sx1.t (b INT PRIMARY KEY)");

    assertThat(columnsOf("SELECT * FROM s_1.t, SX1.t")).isEqualTo("a int, b int");
    assertThat(((Table) catalog.lookup("s_1", "t", true).get()).uniqueKeys()).isEmpty();
    assertThat(faultOf("SELECT * FROM `s%`.t").errorClass()).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
    assertThat(faultOf("SELECT * FROM t").errorClass()).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
  }

  @Test
  void letterCaseIsIgnoredUnlessThePlannerHeedsIt() throws SQLException {
    execute("CREATE TABLE \"Größe\" (\"Id\" INT)");

    assertThat(table("GRÖßE").name().name()).isEqualTo("Größe");
    assertThat(catalog.lookup("default", "größe", true)).isEmpty();
    assertThat(catalog.lookup("default", "Größe", true)).hasSize(1);
  }

  @Test
  void aColumnOfALackingTypeFailsOnlyTheQueriesThatUseIt() throws SQLException {
    execute("CREATE TABLE t (a INT, u UUID)");

    assertThat(columnsOf("SELECT a FROM t")).isEqualTo("a int");
    assertThat(columnsOf("SELECT count(*) AS n FROM (SELECT a FROM t x)")).isEqualTo("n bigint");
    for (String query :
        List.of(
            "SELECT u FROM t",
            "SELECT * FROM t",
            "SELECT a FROM t WHERE u IS NULL",
            "SELECT a FROM t ORDER BY u",
            "SELECT 1 FROM t x NATURAL JOIN t y",
            "TABLE t")) {
      assertThat(faultOf(query).errorClass()).as(query).isEqualTo("UNSUPPORTED_FEATURE");
      assertThat(faultOf(query).message()).containsIgnoringCase("uuid of column `u`");
    }
  }

  @Test
  void theCallerCanChooseATypeForOneThatIsLacking() throws SQLException {
    execute("CREATE TABLE t (u UUID PRIMARY KEY, d DATE)");
    catalog = catalog.withType("Uuid", DataTypes.STRING).withType("date", DataTypes.INT);

    assertThat(table("t").columns().map(CatalogContract::mappingOf).asJava())
        .containsExactly("string*", "date");
    assertThat(table("t").uniqueKeys()).isEmpty();
  }

  @Test
  void aClosedConnectionIsNotAMissingTable() throws SQLException {
    execute("CREATE TABLE t (a INT)");
    connection.close();

    Diagnostic fault = faultOf("SELECT a FROM t");
    assertThat(fault.errorClass()).isEqualTo("FAILED_JDBC");
    assertThat(fault.message())
        .startsWith("cannot look for `t` in the database: ")
        .contains("closed");
    assertThat(fault.span().text()).isEqualTo("t");
  }

  @Test
  void suggestsTablesButNoIndexesOrSequences() throws SQLException {
    execute("CREATE TABLE orders (a INT PRIMARY KEY); CREATE SEQUENCE counter");

    assertThat(catalog.entryNames("default").asJava()).containsExactly("orders");
    assertThat(faultOf("SELECT * FROM ordres").suggestions().asJava()).containsExactly("orders");
    assertThat(catalog.schemaNames().asJava()).containsOnlyOnce(connection.getSchema());
  }

  @Test
  void theInterpreterReadsATablesRows() throws SQLException {
    execute("CREATE TABLE t (a INT, u UUID); INSERT INTO t VALUES (1, gen_random_uuid())");

    assertThat(planner.run(planner.analyze("SELECT a FROM t").plan())).containsExactly(List.of(1));
  }

  @Test
  void aCatalogCanHaveAnotherName() throws SQLException {
    execute("CREATE SCHEMA s; CREATE TABLE s.t (a INT)");
    planner = Planner.builder().catalog(catalog.named("shop")).build();

    assertThat(columnsOf("SELECT t.a FROM shop.s.t")).isEqualTo("a int");
    assertThat(faultOf("SELECT a FROM s.t").errorClass()).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
  }

  @Test
  void aSessionAddsViewsButLeavesTheDatabaseAlone() throws SQLException {
    execute("CREATE SCHEMA s; CREATE TABLE s.t (a INT)");
    Session session = planner.newSession();

    assertThat(session.execute("USE s; CREATE VIEW v AS SELECT a AS b FROM t; SELECT b FROM v"))
        .hasSize(1);
    for (String change : List.of("DROP TABLE t", "INSERT INTO t VALUES (1)")) {
      assertThatThrownBy(() -> session.execute(change)).hasMessageContaining("UNSUPPORTED_FEATURE");
    }
  }

  @Test
  void threadsShareOneConnection() throws Exception {
    execute(Array.range(0, 4).map(i -> "CREATE TABLE t" + i + " (c" + i + " INT)").mkString(";"));
    Array<Callable<String>> queries =
        Array.range(0, 24).map(i -> () -> columnsOf("SELECT * FROM t" + i % 4));
    ExecutorService threads = Executors.newFixedThreadPool(6);
    List<Future<String>> answers = threads.invokeAll(queries.asJava());
    threads.shutdown();

    for (int i = 0; i < answers.size(); i++) {
      assertThat(answers.get(i).get()).isEqualTo("c" + i % 4 + " int");
    }
  }

  @Test
  void readsTheSchemaOfTpch() throws Exception {
    connection.close();
    connection = TpchData.open(database);
    catalog = JdbcCatalog.of(connection);

    assertThat(catalog.entryNames("default")).hasSize(8);
    assertThat(table("lineitem").uniqueKeys().head().asJava())
        .containsExactly("l_orderkey", "l_linenumber");
    assertThat(table("lineitem").columns().get(4)).hasToString("l_quantity decimal(12,2) NOT NULL");
  }

  @Test
  void aBareNameIsLookedForAlongTheSearchPath() throws SQLException {
    execute(
        "CREATE SCHEMA s1; CREATE SCHEMA s2; SET search_path = "
            + (database == TestDatabase.DUCKDB ? "'s2,s1'" : "s2, s1"));
    execute("CREATE TABLE s1.t (a INT); CREATE TABLE s1.u (b INT); CREATE TABLE s2.u (c INT)");
    assertThat(columnsOf("SELECT * FROM t, U")).isEqualTo("a int, c int");
    assertThat(catalog.entryNames("default").asJava()).containsExactlyInAnyOrder("t", "u");
  }

  @Test
  void aTemporaryTableHidesAStoredOne() throws SQLException {
    execute("CREATE TABLE t (a INT); CREATE TEMPORARY TABLE t (b INT PRIMARY KEY)");
    assertThat(columnsOf("SELECT * FROM t")).isEqualTo("b int");
    assertThat(table("t").uniqueKeys()).hasSize(1);
    String sql = SqlDialect.postgres().write(planner.analyze("SELECT b FROM t").plan());
    execute(sql);
  }

  @Test
  void theCallersTransactionStaysOpen() throws SQLException {
    connection.setAutoCommit(false);
    execute("CREATE TABLE t (a INT)");
    assertThat(columnsOf("SELECT * FROM t x, t y")).isEqualTo("a int, a int");
    connection.rollback();
    assertThat(catalog.lookup("default", "t", false)).isEmpty();
  }
}
