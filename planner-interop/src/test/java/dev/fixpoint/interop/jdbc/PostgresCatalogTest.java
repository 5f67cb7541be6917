package dev.fixpoint.interop.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import io.vavr.collection.Array;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.postgresql.ds.PGSimpleDataSource;

@Tag("engines")
class PostgresCatalogTest extends CatalogContract {
  PostgresCatalogTest() {
    super(TestDatabase.POSTGRES);
  }

  @Test
  void mapsTypes() throws SQLException {
    execute(
        """
        CREATE TYPE mood AS ENUM ('sad', 'glad');
        CREATE TYPE public.text AS (a int);
        CREATE DOMAIN price AS numeric(5, 2);
        CREATE DOMAIN moment AS timestamptz;
        CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)
        """);
    assertTypes(
        """
        boolean -> boolean
        smallserial -> smallint
        int -> int
        bigserial -> bigint
        oid -> none
        real -> float
        float -> double
        money -> none
        numeric -> none
        numeric(38) -> decimal(38,0)
        numeric(39, 2) -> none
        numeric(3, -2) -> decimal(5,0)*
        numeric(3, 5) -> decimal(5,5)*
        price -> decimal(5,2)
        text -> string
        text COLLATE "C" -> string
        text COLLATE caseless -> none
        public.text -> none
        varchar -> string
        varchar(4) -> varchar(4)
        char(3) -> char(3)
        char -> char(1)
        bpchar -> none
        "char" -> none
        name -> string*
        mood -> none
        bytea -> binary
        bit(1) -> none
        date -> date
        time -> time(6)
        time(3) -> time(3)
        timetz -> none
        timestamp(3) -> timestamp_ntz
        timestamptz -> timestamp
        moment -> timestamp
        interval -> none
        jsonb -> none
        int[] -> array<int>
        int[][] -> none
        varchar(4)[] -> array<string>
        char(3)[] -> none
        numeric(5, 2)[] -> array<decimal(5,2)>
        numeric[] -> none
        """);
  }

  @Test
  void namesThatDifferOnlyInCaseFindTheirOwnTables() throws SQLException {
    execute("CREATE TABLE \"Item\" (a INT PRIMARY KEY); CREATE TABLE item (b INT)");

    assertThat(columnsOf("SELECT * FROM Item x, item y")).isEqualTo("a int, b int");
    assertThat(columnsOf("SELECT * FROM item x, Item y")).isEqualTo("b int, a int");
    assertThat(table("item").uniqueKeys()).isEmpty();
    assertThat(faultOf("SELECT * FROM ITEM").errorClass()).isEqualTo("AMBIGUOUS_REFERENCE");
    assertThat(faultOf("SELECT * FROM ITEM").suggestions().asJava())
        .containsExactly("Item", "item");
  }

  @Test
  void schemasThatDifferOnlyInCaseAreToldApart() throws SQLException {
    execute("CREATE SCHEMA \"Ab\" CREATE TABLE t (a INT); CREATE SCHEMA ab CREATE TABLE t (b INT)");

    assertThat(columnsOf("SELECT * FROM Ab.t x, ab.t y")).isEqualTo("a int, b int");
    assertThat(faultOf("SELECT * FROM AB.t").errorClass()).isEqualTo("AMBIGUOUS_REFERENCE");
  }

  @Test
  void aKeyIsNotTakenForAColumnThatDiffersOnlyInCase() throws SQLException {
    execute("CREATE TABLE t (id INT, \"ID\" INT PRIMARY KEY)");
    planner = Planner.builder().catalog(catalog).caseSensitive(true).build();
    String join = "SELECT l.id FROM t l LEFT JOIN t r ON l.id = r.";

    assertThat(planner.optimize(planner.analyze(join + "id").plan()).explain()).contains("Join");
    assertThat(planner.optimize(planner.analyze(join + "ID").plan()).explain())
        .doesNotContain("Join");
  }

  @Test
  void constraintsThatRowsCanBreakAreLeftOut() throws SQLException {
    execute(
        """
        CREATE TABLE parent (a INT PRIMARY KEY);
        CREATE TABLE child () INHERITS (parent);
        CREATE TABLE deferred (a INT PRIMARY KEY DEFERRABLE);
        CREATE DOMAIN given AS INT NOT NULL;
        CREATE TABLE by_domain (a given);
        CREATE FOREIGN DATA WRAPPER nothing;
        CREATE SERVER nowhere FOREIGN DATA WRAPPER nothing;
        CREATE FOREIGN TABLE remote (a INT NOT NULL) SERVER nowhere;
        CREATE TABLE partly_remote (a INT NOT NULL) PARTITION BY LIST (a);
        CREATE FOREIGN TABLE part PARTITION OF partly_remote DEFAULT SERVER nowhere;
        CREATE TABLE unfinished (a INT NOT NULL) PARTITION BY LIST (a);
        CREATE TABLE unchecked PARTITION OF unfinished DEFAULT;
        ALTER TABLE ONLY unfinished ADD PRIMARY KEY (a)
        """);

    for (String name : Array.of("parent", "deferred", "unfinished")) {
      assertThat(table(name).uniqueKeys()).as(name).isEmpty();
    }
    for (String name : Array.of("parent", "by_domain", "remote", "partly_remote")) {
      assertThat(table(name).columns().head().isNullable()).as(name).isTrue();
    }
  }

  @Test
  void readsPartitionedTablesAndMaterializedViews() throws SQLException {
    execute("CREATE TABLE whole (a INT PRIMARY KEY) PARTITION BY LIST (a)");
    execute("CREATE TABLE part PARTITION OF whole DEFAULT");
    execute("CREATE MATERIALIZED VIEW kept AS SELECT a FROM whole");

    assertThat(table("whole").uniqueKeys()).hasSize(1);
    assertThat(columnsOf("SELECT * FROM kept")).isEqualTo("a int");
    assertThat(columnsOf("SELECT relname FROM pg_catalog.pg_class")).isEqualTo("relname string");
  }

  @Test
  void unqualifiedNamesAreInTheCurrentSchemaOrNowhere() throws SQLException {
    execute("CREATE TABLE t (a INT); CREATE SCHEMA s CREATE TABLE t (b INT); SET search_path = s");
    assertThat(columnsOf("SELECT * FROM t")).isEqualTo("b int");

    execute("SET search_path = ''");
    assertThat(faultOf("SELECT * FROM t").errorClass()).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
  }

  @Test
  void aConnectionThatTheServerEndedIsNotAMissingTable() throws SQLException {
    PGSimpleDataSource source = TestDatabase.newPostgresDatabase();
    try (Connection lost = source.getConnection()) {
      TestDatabase.execute(lost, "CREATE TABLE t (a INT)");
      planner = Planner.builder().catalog(JdbcCatalog.of(lost)).build();
      int backend = lost.unwrap(PGConnection.class).getBackendPID();
      execute("SELECT pg_terminate_backend(" + backend + ", 10000)");

      assertThat(faultOf("SELECT a FROM t").errorClass()).isEqualTo("FAILED_JDBC");
    }
    planner = Planner.builder().catalog(JdbcCatalog.of(source)).build();
    assertThat(columnsOf("SELECT a FROM t")).isEqualTo("a int");
  }

  @Test
  void aDataSourceThatCannotConnectIsNotAMissingTable() throws SQLException {
    PGSimpleDataSource source = TestDatabase.newPostgresDatabase();
    source.setPassword("wrong");
    planner = Planner.builder().catalog(JdbcCatalog.of(source)).build();

    assertThat(faultOf("SELECT a FROM t").toString()).contains("FAILED_JDBC", "authentication");
  }

  @Test
  void anUnknownDatabaseMustBackItsKeyWithAnIndex() throws SQLException {
    execute(
        "CREATE TABLE t (a INT PRIMARY KEY, b INT NOT NULL); CREATE UNIQUE INDEX ON t (b) WHERE b > 0");
    Metadata metadata = new Metadata(connection);
    ListedTable listed = metadata.find("default", "t", true).get();
    Product unknown = Product.named("another");

    assertThat(unknown.enforces(metadata, listed, Array.of("a"))).isTrue();
    assertThat(unknown.enforces(metadata, listed, Array.of("b"))).isFalse();
  }

  @Test
  void aTransactionThatALookupBeganIsEnded() throws SQLException {
    execute("CREATE TABLE t (a INT)");
    connection.setAutoCommit(false);
    assertThat(columnsOf("SELECT * FROM t")).isEqualTo("a int");
    assertThat(faultOf("SELECT * FROM u").errorClass()).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
    assertThat(connection.unwrap(BaseConnection.class).getTransactionState())
        .isEqualTo(TransactionState.IDLE);
  }

  @Test
  void aNumericMayHoldNaN() throws SQLException {
    execute("CREATE TABLE t (n numeric(5, 2)); INSERT INTO t VALUES ('NaN'), (999.99), (1)");
    Map<String, Integer> counts =
        Map.of(
            "n > 1000000",
            1,
            "n >= 1e6",
            1,
            "n < 1000000",
            2,
            "n NOT BETWEEN -5000 AND 5000",
            1,
            "n > -1000000",
            3);
    for (String test : counts.keySet()) {
      LogicalPlan plan = planner.optimize(planner.analyze("SELECT 1 FROM t WHERE " + test).plan());
      String sql = SqlDialect.postgres().write(plan);
      assertThat(new Metadata(connection).ask(sql, row -> 1)).as(test).hasSize(counts.get(test));
    }
  }
}
