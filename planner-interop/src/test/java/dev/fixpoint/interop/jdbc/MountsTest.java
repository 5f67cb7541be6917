package dev.fixpoint.interop.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.interop.substrait.SubstraitWriter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two databases that have one name, and a table of one name. */
final class MountsTest {
  private static final String BOTH = "SELECT secret FROM east.main.t x, west.main.t y";

  private Connection east;
  private Connection west;

  @BeforeEach
  void open() throws SQLException {
    east = TestDatabase.DUCKDB.open();
    west = TestDatabase.DUCKDB.open();
    TestDatabase.execute(east, "CREATE TABLE t (id INT)");
    TestDatabase.execute(west, "CREATE TABLE t (secret INT)");
  }

  @AfterEach
  void close() throws SQLException {
    east.close();
    west.close();
  }

  @Test
  void theHookIsAskedAboutEach() {
    Planner planner = both().accessControl(access -> !access.columns().contains("secret")).build();
    assertThat(planner.analyze(BOTH).diagnostics().map(Diagnostic::message))
        .containsExactly("this user may not read `secret` of west.main.t");
  }

  @Test
  void tablesLineageAndPlansTellThemApart() {
    Analysis analysis = both().build().analyze(BOTH);
    assertThat(analysis.tables().map(table -> table.name().toString()))
        .containsExactly("east.main.t", "west.main.t");
    assertThat(analysis.lineage().reads().mkString()).isEqualTo("west.main.t.secret");
    assertThat(analysis.plan().explain()).contains("Relation east.main.t", "Relation west.main.t");
  }

  @Test
  void sqlHasTheDatabasesOwnNamesAndNeverMixesTheTwo() {
    Planner planner = both().build();
    assertThat(SqlDialect.duckdb().write(planner.analyze("TABLE west.main.t").plan()))
        .contains("FROM memory.main.t");
    LogicalPlan plan = planner.analyze(BOTH).plan();
    assertThatThrownBy(() -> SqlDialect.duckdb().write(plan))
        .hasMessageContaining("`east` and `west`");
    assertThatThrownBy(() -> SubstraitWriter.of(planner).write(plan))
        .hasMessageContaining("`east` and `west`");
    assertThat(SqlDialect.duckdb().withTableNames(TableName::parts).write(plan))
        .contains("east.main.t", "west.main.t");
  }

  @Test
  void theNameOfATableOfAnUnnamedMountResolves() {
    Planner planner = Planner.builder().catalog(JdbcCatalog.of(east)).build();
    TableName name = planner.analyze("TABLE t").tables().head().name();
    assertThat(name).hasToString("memory.main.t");
    assertThat(planner.analyze("SELECT id FROM " + name).isValid()).isTrue();
    assertThat(planner.analyze("TABLE other.main.t").isValid()).isFalse();
  }

  private Planner.Builder both() {
    return Planner.builder()
        .catalog(JdbcCatalog.of(east).named("east"))
        .catalog(JdbcCatalog.of(west).named("west"));
  }
}
