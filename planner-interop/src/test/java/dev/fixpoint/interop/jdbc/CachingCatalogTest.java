package dev.fixpoint.interop.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.interop.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CachingCatalogTest {
  private Connection connection;
  private CachingCatalog catalog;
  private long now;

  @BeforeEach
  void connect() throws SQLException {
    connection = TestDatabase.DUCKDB.open();
    TestDatabase.execute(connection, "CREATE TABLE t (a INT)");
    catalog = new CachingCatalog(JdbcCatalog.of(connection), Duration.ofNanos(10), () -> now);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private int widthOf(String table) {
    return ((Table) catalog.lookup("default", table, false).get()).columns().size();
  }

  @Test
  void keepsAnEntryUntilItExpiresOrIsInvalidated() throws SQLException {
    assertThat(widthOf("t")).isEqualTo(1);
    TestDatabase.execute(connection, "ALTER TABLE t ADD COLUMN b INT");
    now = 9;
    assertThat(widthOf("t")).isEqualTo(1);
    now = 10;
    assertThat(widthOf("t")).isEqualTo(2);

    TestDatabase.execute(connection, "ALTER TABLE t ADD COLUMN c INT");
    catalog.invalidate();
    assertThat(widthOf("t")).isEqualTo(3);
  }

  @Test
  void doesNotRememberThatATableIsMissing() throws SQLException {
    assertThat(catalog.lookup("default", "u", false)).isEmpty();
    TestDatabase.execute(connection, "CREATE TABLE u (a INT, b INT)");
    assertThat(widthOf("u")).isEqualTo(2);
  }

  @Test
  void doesNotAnswerACaseSensitiveQuestionFromALooseOne() {
    assertThat(widthOf("T")).isEqualTo(1);
    assertThat(catalog.lookup("default", "T", true)).isEmpty();
  }

  @Test
  void doesNotHideALostConnectionBehindAnExpiredEntry() throws SQLException {
    widthOf("t");
    connection.close();
    assertThat(widthOf("t")).isEqualTo(1);
    now = 10;
    assertThatThrownBy(() -> widthOf("t")).hasMessageContaining("FAILED_JDBC");
  }
}
