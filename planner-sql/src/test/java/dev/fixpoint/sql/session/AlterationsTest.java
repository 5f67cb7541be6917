package dev.fixpoint.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlterationsTest extends SessionFixture {
  @BeforeEach
  void createTables() {
    session.execute(
        """
        CREATE TABLE t (a INT PRIMARY KEY, s STRUCT<x: INT, y: STRING>, xs ARRAY<STRUCT<k: INT>>) USING delta;
        INSERT INTO t VALUES (1, struct(2, 'b'), array(struct(3), NULL)), (4, NULL, NULL);
        CREATE TABLE p (v INT, day STRING, hour INT) USING parquet PARTITIONED BY (day, hour);
        INSERT INTO p VALUES (1, 'mon', 1), (2, 'mon', 2), (3, 'a/b', NULL)
        """);
  }

  @Test
  void aNewColumnHasItsDefaultInOldRowsAndComesBeforePartitionColumns() {
    assertThat(
            rows(
                "ALTER TABLE p ADD COLUMNS (w INT DEFAULT 5, z INT FIRST); SELECT * FROM p WHERE v = 1"))
        .isEqualTo("[null, 1, 5, mon, 1]");
  }

  @ParameterizedTest
  @CsvSource({"delta, day n", "iceberg, day n", "paimon, day n", "parquet, n day", "hive, n day"})
  void onlyTablesOfFilesMovePartitionColumnsLast(String format, String order) {
    String clauses = " USING " + format + " PARTITIONED BY (day)";
    session.execute(
        "CREATE TABLE a (day INT, n INT)"
            + clauses
            + "; CREATE TABLE b"
            + clauses
            + " AS SELECT 1 day, 2 n");
    session.execute(
        "SET spark.sql.sources.default = "
            + format
            + "; CREATE TABLE c (day INT, n INT) PARTITIONED BY (day)");
    for (String table : List.of("a", "b", "c")) {
      assertThat(columns("TABLE " + table).replace(" int", "").replace(",", "")).isEqualTo(order);
    }
  }

  @Test
  void fieldsChangeAtAnyDepthAndKeepTheirValues() {
    session.execute(
        """
        ALTER TABLE t ADD COLUMN s.z INT AFTER x;
        ALTER TABLE t RENAME COLUMN s.x TO w;
        ALTER TABLE t ALTER COLUMN s.y FIRST;
        ALTER TABLE t ALTER COLUMN xs.element.k TYPE BIGINT;
        ALTER TABLE t ADD COLUMN xs.element.l STRING;
        ALTER TABLE t DROP COLUMN s.z
        """);
    assertThat(columns("TABLE t"))
        .isEqualTo("a int, s struct<y:string,w:int>, xs array<struct<k:bigint,l:string>>");
    assertThat(rows("SELECT s, xs, xs[0].k + 1 FROM t"))
        .isEqualTo("[[b, 2], [[3, null], null], 4] [null, null, null]");
  }

  @Test
  void aKeyFollowsItsColumnAndGoesWithItsPromise() {
    assertThat(failure("ALTER TABLE t RENAME COLUMN a TO id; INSERT INTO t (id) VALUES (1)"))
        .isEqualTo("DUPLICATE_KEY");
    assertThat(
            rows(
                "ALTER TABLE t DROP PRIMARY KEY; INSERT INTO t (id) VALUES (1); SELECT DISTINCT id FROM t ORDER BY 1"))
        .isEqualTo("[1] [4]");
    assertThat(failure("ALTER TABLE t ADD CONSTRAINT u UNIQUE (id)")).isEqualTo("DUPLICATE_KEY");
  }

  @Test
  void aCheckHoldsFromWhenItIsAddedUntilItIsDropped() {
    assertThat(failure("ALTER TABLE t ADD CONSTRAINT c CHECK (a > 1)"))
        .isEqualTo("NEW_CHECK_CONSTRAINT_VIOLATION");
    session.execute("ALTER TABLE t ADD CONSTRAINT c CHECK (a > 0)");
    assertThat(failure("INSERT INTO t (a) VALUES (0)")).contains("CHECK");
    assertThat(failure("ALTER TABLE t RENAME COLUMN a TO b")).isEqualTo("DEPENDENT_COLUMN_CHANGE");
    assertThat(
            rows(
                "ALTER TABLE t DROP CONSTRAINT C; INSERT INTO t (a) VALUES (0); SELECT count(*) FROM t"))
        .isEqualTo("[3]");
  }

  @Test
  void partitionsAreAddedRenamedEmptiedAndDropped() {
    session.execute(
        """
        ALTER TABLE p ADD PARTITION (hour = '7', day = 'tue');
        ALTER TABLE p PARTITION (day = 'mon', hour = 1) RENAME TO PARTITION (day = 'sun', hour = 0);
        TRUNCATE TABLE p PARTITION (day = 'mon')
        """);
    assertThat(rows("SHOW PARTITIONS p"))
        .isEqualTo(
            "[day=a%2Fb/hour=__HIVE_DEFAULT_PARTITION__] [day=mon/hour=2] [day=sun/hour=0] [day=tue/hour=7]");
    assertThat(rows("ALTER TABLE p DROP PARTITION (hour > 1), PARTITION (hour = NULL); TABLE p"))
        .isEqualTo("[1, sun, 0]");
    assertThat(rows("SHOW PARTITIONS p")).isEqualTo("[day=sun/hour=0]");
  }

  @Test
  void rowsFromOutsideAreNotMadeUp() {
    assertThat(
            failure(
                "LOAD DATA INPATH '/x' INTO TABLE p; INSERT INTO p VALUES (1, 'x', 1); TABLE p"))
        .isEqualTo("UNSUPPORTED_FEATURE");
    assertThat(rows("TRUNCATE TABLE p; SELECT count(*) FROM p")).isEqualTo("[0]");
  }

  @Test
  void aChangeThatFailsLeavesNothing() {
    assertThat(failure("ALTER TABLE p ADD COLUMNS (w INT, V INT)"))
        .isEqualTo("COLUMN_ALREADY_EXISTS");
    assertThat(columns("TABLE p")).isEqualTo("v int, day string, hour int");
  }

  @Test
  void aViewFollowsItsTableAsItsSchemaModeSays() {
    session.execute(
        """
        CREATE TABLE r (v INT);
        CREATE VIEW follows WITH SCHEMA EVOLUTION AS SELECT * FROM r;
        CREATE VIEW named (v) WITH SCHEMA EVOLUTION AS SELECT * FROM r;
        CREATE VIEW bound WITH SCHEMA BINDING AS SELECT v FROM r;
        CREATE VIEW plain AS SELECT v FROM r;
        CREATE TEMP VIEW temporary AS SELECT v FROM r;
        CREATE OR REPLACE TABLE r (v DOUBLE, unit STRING)
        """);
    assertThat(columns("TABLE follows")).isEqualTo("v double, unit string");
    assertThat(columns("TABLE named")).isEqualTo("v double");
    assertThat(columns("TABLE plain")).isEqualTo("v int");
    assertThat(failure("TABLE bound")).isEqualTo("CANNOT_UP_CAST_DATATYPE");
    assertThat(failure("TABLE temporary")).isEqualTo("CANNOT_UP_CAST_DATATYPE");
    assertThat(columns("ALTER VIEW bound WITH SCHEMA TYPE EVOLUTION; TABLE bound"))
        .isEqualTo("v double");
  }

  @Test
  void alterViewMeansTheViewThatAQueryWould() {
    session.execute(
        "CREATE VIEW v AS SELECT 1 AS a; CACHE TABLE v AS SELECT 2 AS a; ALTER VIEW v AS SELECT 3 AS b");
    assertThat(rows("ALTER VIEW v RENAME TO w; SELECT * FROM v, w")).isEqualTo("[1, 3]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          ALTER TABLE p DROP PARTITION (day = 'never')           | PARTITIONS_NOT_FOUND
          ALTER TABLE p ADD PARTITION (day = 'mon', hour = 1)    | PARTITIONS_ALREADY_EXIST
          ALTER TABLE p ADD PARTITION (day = 'mon')              | INVALID_PARTITION_SPEC
          TRUNCATE TABLE p PARTITION (day = 'never', hour = 1)   | PARTITIONS_NOT_FOUND
          ALTER TABLE p DROP COLUMN day                          | UNSUPPORTED_FEATURE
          ALTER TABLE p ALTER COLUMN v TYPE SMALLINT             | NOT_SUPPORTED_CHANGE_COLUMN
          ALTER TABLE p ALTER COLUMN nothing COMMENT 'x'         | UNRESOLVED_COLUMN
          ALTER TABLE t ALTER COLUMN s SET NOT NULL              | NOT_NULL_ASSERT_VIOLATION
          ALTER TABLE t ADD COLUMN a.b INT                       | INVALID_FIELD_NAME
          ALTER TABLE t ALTER COLUMN a SET DEFAULT 'x'           | INVALID_DEFAULT_VALUE
          ALTER TABLE t DROP CONSTRAINT nothing                  | CONSTRAINT_DOES_NOT_EXIST
          ALTER TABLE t RENAME TO p                              | TABLE_OR_VIEW_ALREADY_EXISTS
          ALTER VIEW t AS SELECT 1 AS a                          | EXPECT_VIEW_NOT_TABLE
          CREATE VIEW v AS TABLE t; ALTER TABLE v RENAME TO w    | EXPECT_TABLE_NOT_VIEW
          CREATE VIEW v AS TABLE t; ALTER VIEW v AS TABLE v      | RECURSIVE_VIEW
          """)
  void refuses(String script, String errorClass) {
    assertThat(failure(script)).isEqualTo(errorClass);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER TABLE t RENAME TO u",
        "ALTER TABLE t RENAME COLUMN secret TO open",
        "ALTER TABLE t ADD CONSTRAINT c CHECK (secret > 5)",
        "TRUNCATE TABLE t",
        "DESCRIBE t",
        "SHOW CREATE TABLE t",
        "SHOW CREATE TABLE v",
        "CREATE TABLE u CLONE t"
      })
  void noCommandGetsAroundAccessControl(String sql) {
    Session guarded =
        Planner.builder()
            .accessControl(
                access ->
                    !access.user().equals("guest")
                        || access.view().isDefined()
                        || !access.columns().contains("secret"))
            .build()
            .newSession();
    guarded.execute(
        "CREATE TABLE t (a INT, secret INT); CREATE VIEW v AS SELECT a FROM t WHERE secret > 0");
    assertThatThrownBy(
            () ->
                guarded.execute(
                    guarded.split(new Source("test", sql)).iterator().next(),
                    QueryContext.DEFAULT.withUser("guest")))
        .hasMessageContaining("ACCESS_DENIED");
  }

  private Table table(String name) {
    return (Table) session.catalog().lookup("default", name, false).get();
  }

  @Test
  void analyzeGathersStatisticsThatLastUntilTheColumnsChange() {
    session.execute(
        "CREATE TABLE n USING delta AS SELECT id FROM range(5); ANALYZE TABLE n COMPUTE STATISTICS NOSCAN");
    assertThat(table("n").statistics()).isEmpty();
    session.execute("ANALYZE TABLE n COMPUTE STATISTICS FOR ALL COLUMNS");
    assertThat(table("n").statistics().get().rows()).isEqualTo(5);
    session.execute("ALTER TABLE n RENAME COLUMN id TO k");
    assertThat(table("n").statistics()).isEmpty();
  }

  @Test
  void aForeignKeyLastsAsLongAsWhatItNames() {
    session.execute(
        "CREATE TABLE up (id INT PRIMARY KEY); CREATE TABLE c (a INT REFERENCES up, b INT, w INT REFERENCES up NOT ENFORCED);"
            + " ALTER TABLE c ADD CONSTRAINT fk FOREIGN KEY (b) REFERENCES up (id); ALTER TABLE c RENAME COLUMN b TO d");
    assertThat(table("c").foreignKeys())
        .containsExactly(
            new Table.ForeignKey(Array.of("a"), TableName.of("up"), Array.empty()),
            new Table.ForeignKey(Array.of("d"), TableName.of("up"), Array.of("id")));
    session.execute("ALTER TABLE c DROP CONSTRAINT fk");
    assertThat(table("c").foreignKeys()).hasSize(1);
    session.execute("DROP TABLE up");
    assertThat(table("c").foreignKeys()).isEmpty();
  }

  @Test
  void aWidgetIsAVariableAndAParameter() {
    session.set("given", "kept");
    assertThat(
            rows(
                "CREATE WIDGET TEXT day DEFAULT 'mon'; CREATE WIDGET DROPDOWN given DEFAULT 'x' CHOICES SELECT 'x'; SELECT '$day', :day, :given"))
        .isEqualTo("[mon, mon, kept]");
  }

  @Test
  void deltasSettingAndOptionEvolveTheSchema() {
    session.execute(
        "CREATE TABLE grown (a INT) USING delta; INSERT INTO grown WITH (mergeSchema = true) BY NAME SELECT 1 AS a, 2 AS b");
    assertThat(
            rows(
                "SET spark.databricks.delta.schema.autoMerge.enabled = true;"
                    + " MERGE INTO grown USING (SELECT 3 AS a, 4 AS c) ON false WHEN NOT MATCHED THEN INSERT *; SELECT * FROM grown ORDER BY a"))
        .isEqualTo("[1, 2, null] [3, null, 4]");
    assertThat(failure("INSERT OVERWRITE grown WITH (replaceWhere = 'a = 1') TABLE grown"))
        .isEqualTo("UNSUPPORTED_FEATURE");
  }
}
