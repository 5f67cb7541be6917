package dev.fixpoint.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.ReadOptions;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.TableRequest;
import dev.fixpoint.catalog.TimeTravel;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.type.DataTypes;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogsAndPathsTest extends SessionFixture {
  @Test
  void aDeclaredCatalogHasNamespacesOfAnyDepth() {
    assertThat(failure("CREATE TABLE lake.a.t (x INT)"))
        .isEqualTo("REQUIRES_SINGLE_PART_NAMESPACE");
    session.execute(
        """
        SET spark.sql.catalog.lake = any.Catalog;
        CREATE TABLE lake.t AS SELECT 0 AS x; CREATE TABLE lake.a.t AS SELECT 1 AS x; CREATE TABLE lake.a.b.t AS SELECT 2 AS x;
        CREATE VIEW lake.a.b.v AS SELECT * FROM lake.t, lake.a.t AS one (y), LAKE.A.B.T AS two (z)
        """);
    assertThat(rows("USE lake; TABLE a.b.v")).isEqualTo("[0, 1, 2]");
    assertThat(session.execute("USE a.b; TABLE t").head().analysis().tables().head().name().parts())
        .containsExactly("lake", "a", "b", "t");
    assertThat(failure("DROP NAMESPACE lake.a")).isEqualTo("SCHEMA_NOT_EMPTY");
    assertThat(failure("DROP NAMESPACE lake.a CASCADE; TABLE lake.a.b.t"))
        .isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
  }

  @Test
  void theDefaultCatalogIsASetting() {
    assertThat(rows("SET spark.sql.defaultCatalog = lake; SELECT current_catalog()"))
        .isEqualTo("[lake]");
    assertThat(failure("SET CATALOG sea")).isEqualTo("CATALOG_NOT_FOUND");
  }

  @Test
  void aPathNamesTheTableThatWasCreatedThere() {
    session.execute(
        """
        CREATE TABLE delta.`/data/a` (day STRING, n INT) PARTITIONED BY (day);
        CREATE TABLE delta.`/data/A` AS SELECT 'other' AS s;
        CREATE TABLE b (n INT) USING parquet LOCATION '/data/b/';
        INSERT INTO delta.`/data/a` VALUES ('mon', 1);
        INSERT INTO parquet.`/data/b` VALUES (2)
        """);
    assertThat(rows("SELECT * FROM delta.`/data/a`, delta.`/data/A`, b"))
        .isEqualTo("[mon, 1, other, 2]");
    assertThat(columns("CREATE TABLE c USING delta LOCATION '/data/a'; TABLE c"))
        .isEqualTo("day string, n int");
    assertThat(failure("TABLE json.`/data/b`")).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
    assertThat(rows("SHOW DATABASES")).isEqualTo("[default]");
  }

  @Test
  void timeTravelStaysOnTheScanAndIsNeverRunOnPresentRows() {
    session.execute("CREATE TABLE t (a INT PRIMARY KEY) USING delta; INSERT INTO t VALUES (1)");
    Query query =
        session
            .execute(
                "SELECT DISTINCT a FROM t VERSION AS OF 3 WITH (k = 'v') EXCEPT SELECT a FROM t TIMESTAMP AS OF '2024-05-01'")
            .head();
    assertThat(query.optimized().explain())
        .contains("t VERSION AS OF 3 WITH {k=v} [", "t TIMESTAMP AS OF 2024-05-01T00:00:00Z [");
    assertThatThrownBy(query::rows).hasMessageContaining("UNSUPPORTED_FEATURE");
    assertThat(failure("SELECT * FROM t WITH (versionAsOf = 1)")).isEqualTo("UNSUPPORTED_FEATURE");
    assertThat(rows("SELECT * FROM t WITH ('split-size' = 5)")).isEqualTo("[1]");
    assertThat(session.execute("SELECT * FROM t@v1").head().analyzed())
        .isNotEqualTo(session.execute("SELECT * FROM t@v2").head().analyzed());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          SELECT * FROM files VERSION AS OF 1                  | UNSUPPORTED_FEATURE.TIME_TRAVEL
          SELECT * FROM v VERSION AS OF 1                      | UNSUPPORTED_FEATURE.TIME_TRAVEL
          WITH t AS (SELECT 1) SELECT * FROM t VERSION AS OF 1 | UNSUPPORTED_FEATURE.TIME_TRAVEL
          SELECT * FROM t TIMESTAMP AS OF 'soon'               | INVALID_TIME_TRAVEL_TIMESTAMP_EXPR
          SELECT * FROM t TIMESTAMP AS OF a                    | UNRESOLVED_COLUMN
          SELECT * FROM t VERSION AS OF 1 + 1                  | PARSE_SYNTAX_ERROR
          """)
  void timeTravelNeedsAHistoryAndAConstant(String sql, String errorClass) {
    session.execute(
        "CREATE TABLE t (a INT) USING delta; CREATE TABLE files (a INT) USING parquet; CREATE VIEW v AS TABLE t");
    assertThat(failure(sql)).isEqualTo(errorClass);
  }

  @Test
  void aCloneHasTheDefinitionAndTheRows() {
    session.execute(
        "CREATE TABLE t (day STRING, n INT DEFAULT 7) USING delta PARTITIONED BY (day); INSERT INTO t VALUES ('mon', 1); CREATE TABLE u CLONE t");
    assertThat(rows("INSERT INTO u PARTITION (day = 'tue') VALUES (DEFAULT); TABLE u"))
        .isEqualTo("[mon, 1] [tue, 7]");
  }

  @Test
  void anEnginesCatalogGetsTheWholeRequestOrRefusesWhatItWouldIgnore() {
    List<TableRequest> requests = new ArrayList<>();
    class Plain implements Catalog {
      @Override
      public String name() {
        return "lake";
      }

      @Override
      public Option<CatalogEntry> lookup(String schema, String name, boolean caseSensitive) {
        return Option.some(
            Table.of(new TableName(name(), schema, name), TableColumn.of("a", DataTypes.INT)));
      }
    }
    class Versioned extends Plain {
      @Override
      public Option<CatalogEntry> lookup(TableRequest request) {
        requests.add(request);
        return Option.some(Table.of(request.name(), TableColumn.of("a", DataTypes.INT)));
      }
    }
    Planner plain = Planner.builder().catalog(new Plain()).build();
    assertThat(plain.analyze("TABLE lake.s.t").isValid()).isTrue();
    assertThat(plain.analyze("FROM lake.s.t VERSION AS OF 1").diagnostics().head().errorClass())
        .isEqualTo("UNSUPPORTED_FEATURE");

    Analysis analysis =
        Planner.builder()
            .catalog(new Versioned())
            .build()
            .analyze(
                "FROM lake.s.t.history VERSION AS OF 'audit' WITH (k = 1)",
                QueryContext.DEFAULT.withUser("ann"));
    ReadOptions read =
        new ReadOptions(Option.some(new TimeTravel.Version("audit")), Map.of("k", "1"));
    assertThat(requests)
        .singleElement()
        .satisfies(
            request -> {
              assertThat(request.name().namespace()).containsExactly("s", "t");
              assertThat(request.read()).isEqualTo(read);
              assertThat(request.caller().user()).isEqualTo("ann");
            });
    assertThat(analysis.tables().head().readOptions()).isEqualTo(read);
  }

  @Test
  void anIcebergBranchIsAVersionOfItsTable() {
    session.execute("CREATE DATABASE lake; CREATE TABLE lake.events (id INT) USING iceberg");
    assertThat(columns("TABLE lake.events.branch_audit")).isEqualTo("id int");
    assertThat(failure("TABLE lake.events.branch_audit")).isEqualTo("UNSUPPORTED_FEATURE");
    assertThat(failure("INSERT INTO lake.events.branch_audit VALUES (1)"))
        .isEqualTo("UNSUPPORTED_FEATURE");
    assertThat(failure("TABLE lake.events.snapshots")).isEqualTo("UNSUPPORTED_FEATURE");
  }

  @Test
  void aViewOverFilesIsPlannedButNotRun() {
    assertThat(
            columns("CREATE TEMPORARY VIEW raw (a INT) USING csv OPTIONS (path '/in'); TABLE raw"))
        .isEqualTo("a int");
    assertThat(failure("TABLE raw")).isEqualTo("UNSUPPORTED_FEATURE");
  }

  @Test
  void aTemporaryViewMayBeNamedWithItsSession() {
    assertThat(
            rows(
                "CREATE TEMPORARY VIEW session.one AS SELECT 1; SELECT * FROM one, system.session.one b"))
        .isEqualTo("[1, 1]");
    assertThat(failure("DROP VIEW session.one; TABLE one")).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
  }
}
