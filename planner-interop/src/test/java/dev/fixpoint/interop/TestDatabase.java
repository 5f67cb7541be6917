package dev.fixpoint.interop;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.UUID;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/** The databases that tests run on. A test of {@link #POSTGRES} has the tag {@code engines}. */
public enum TestDatabase {
  DUCKDB {
    @Override
    public Connection open() throws SQLException {
      return DriverManager.getConnection("jdbc:duckdb:");
    }

    @Override
    void copy(Connection connection, String table, String lines) throws SQLException, IOException {
      Path file = Files.writeString(Files.createTempFile(table, ".csv"), lines);
      try {
        execute(connection, "COPY " + table + " FROM '" + file + "' (DELIMITER '|', HEADER false)");
      } finally {
        Files.delete(file);
      }
    }
  },

  POSTGRES {
    @Override
    public Connection open() throws SQLException {
      return newPostgresDatabase().getConnection();
    }

    @Override
    void copy(Connection connection, String table, String lines) throws SQLException, IOException {
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("COPY " + table + " FROM STDIN (DELIMITER '|')", new StringReader(lines));
      execute(connection, "ANALYZE " + table);
    }
  };

  /** Connects to a new, empty database. */
  public abstract Connection open() throws SQLException;

  /** Fills a table from lines whose values are separated by bars. */
  abstract void copy(Connection connection, String table, String lines)
      throws SQLException, IOException;

  /** A new, empty database on the server that {@code .ci/with-postgres} runs. */
  public static PGSimpleDataSource newPostgresDatabase() throws SQLException {
    String url = System.getenv("FIXPOINT_TEST_POSTGRES");
    String advice = "needs a server: run this under .ci/with-postgres";
    assumeTrue(url != null || Boolean.getBoolean("fixpoint.engines"), advice);
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(Objects.requireNonNull(url, advice));
    source.setPassword(System.getenv("FIXPOINT_TEST_POSTGRES_PASSWORD"));
    String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    try (Connection connection = source.getConnection()) {
      execute(connection, "CREATE DATABASE " + name);
    }
    source.setDatabaseName(name);
    return source;
  }

  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** A new, empty database on the server that {@code .ci/with-mariadb} runs. */
  public static Connection newMariaDbDatabase() throws SQLException {
    String url = System.getenv("FIXPOINT_TEST_MARIADB");
    assumeTrue(url != null, "needs a server: run this under .ci/with-mariadb");
    Connection connection =
        DriverManager.getConnection(
            url, "fixpoint", System.getenv("FIXPOINT_TEST_MARIADB_PASSWORD"));
    String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    execute(connection, "CREATE DATABASE " + name + " CHARACTER SET utf8mb4");
    connection.setCatalog(name);
    return connection;
  }
}
