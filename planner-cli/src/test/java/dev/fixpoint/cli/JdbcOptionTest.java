package dev.fixpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcOptionTest {
  @TempDir Path folder;

  /** Quotes all that it was given: when it connects, or at the first lookup if the URL says so. */
  public static class TalkativeDriver extends DuckDBDriver {
    @Override
    public boolean acceptsURL(String url) {
      return url.startsWith("jdbc:talkative:");
    }

    @Override
    public Connection connect(String url, Properties login) throws SQLException {
      SQLException failure = new SQLException("no luck with " + url + " " + login);
      if (!url.contains("later")) {
        throw failure;
      }
      return (Connection)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {Connection.class},
              (proxy, method, arguments) -> {
                if (method.getName().equals("getMetaData")) {
                  throw failure;
                }
                return null;
              });
    }
  }

  private String talkativeDriver() throws IOException {
    Path services = Files.createDirectories(folder.resolve("driver/META-INF/services"));
    Files.writeString(services.resolve("java.sql.Driver"), TalkativeDriver.class.getName());
    return folder.resolve("driver").toString();
  }

  private String shop() throws SQLException {
    String url = "jdbc:duckdb:" + folder.resolve("shop.db");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE item (id INT PRIMARY KEY, price DECIMAL(5, 2))");
      statement.execute("INSERT INTO item VALUES (1, 1.5), (2, 2.5)");
    }
    return url;
  }

  private Subprocess launch(String script) throws Exception {
    Subprocess.installLauncher(folder);
    return Subprocess.bash(folder, script);
  }

  @Test
  void resolvesNamesWithAndWithoutQualifiersBesideTheSessionsOwn() throws SQLException {
    String sql =
        "CREATE TABLE sale (id INT); SELECT a.price + b.price + c.price"
            + " FROM item a, main.item b, shop.main.item c JOIN sale USING (id)";
    Cli call = Cli.run("lineage", "--jdbc", shop(), "-e", sql);

    assertThat(call.status()).as(call.err()).isZero();
    assertThat(call.out()).contains("shop.main.item.price", "spark_catalog.default.sale.id");
  }

  @Test
  void runReadsTheDatabase() throws SQLException {
    Cli call =
        Cli.run("run", "--format", "json", "--jdbc", shop(), "-e", "SELECT sum(price) FROM item");

    assertThat(call.out()).as(call.err()).contains("[[\"4.00\"]]");
  }

  private String tills() throws SQLException {
    String url = "jdbc:duckdb:" + folder.resolve("tills.db");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE sale AS SELECT 1 AS id FROM range(3); CREATE TABLE item (id INT)");
    }
    return url;
  }

  @Test
  void runJoinsNamedDatabases() throws SQLException {
    String east = "--jdbc=east=" + shop();
    String west = "--jdbc=west=" + tills();
    String sql = "SELECT sum(price) FROM east.main.item JOIN sale USING (id)";

    assertThat(Cli.run("run", "--format=json", east, west, "-e", sql).out())
        .contains("[[\"4.50\"]]");
    assertThat(Cli.run("explain", "--federate", east, west, "-e", sql).out())
        .contains("RemoteQuery east", "RemoteQuery west");
    assertThat(Cli.run("run", east, west, "-e", "TABLE item").err())
        .contains("AMBIGUOUS_REFERENCE", "east.main.item", "west.main.item");
    assertThat(Cli.run("run", east, east, "-e", "TABLE item").status()).isEqualTo(2);
  }

  @Test
  void aMissingDriverIsAWrongCall() {
    assertThat(Cli.run("check", "--jdbc", "jdbc:other:x", "-e", "SELECT 1"))
        .satisfies(call -> assertThat(call.status()).isEqualTo(2))
        .satisfies(call -> assertThat(call.err()).contains("--jdbc-driver JAR"));
    assertThat(Cli.run("check", "--jdbc=jdbc:other:x", "--jdbc-driver=no.jar", "-e", "").err())
        .isEqualTo("fixpoint: cannot read the driver no.jar\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "//db/shop?user=me&password=s3cret&ssl=true",
        "//db/shop?sslpassword=s3cret%zz",
        "//db;user=me;PWD={open;s3cret};x=1",
        "//me:s3cret@db/shop",
        "thin:me/s3cret@db",
        "later?password=s3cret"
      })
  void hidesAPasswordInTheUrl(String rest) throws IOException {
    Cli call =
        Cli.run(
            "check",
            "--jdbc=jdbc:talkative:" + rest,
            "--jdbc-driver",
            talkativeDriver(),
            "-e",
            "TABLE t");

    assertThat(call.err()).contains("no luck", "***").doesNotContain("s3cret");
    assertThat(call.status()).isEqualTo(rest.startsWith("later") ? 1 : 2);
  }

  @Test
  void hidesAPasswordInAUrlThatIsOutOfPlace() {
    String url = "jdbc:talkative://db/shop?password=s3cret";

    for (String line :
        new String[] {"check %s", "--jdbc %s check", "check --jbdc=%s", "run --timeout %s"}) {
      assertThat(Cli.run(line.formatted(url).split(" ")).err())
          .contains("***")
          .doesNotContain("s3cret");
    }
  }

  @Test
  void handsTheEnvironmentsLoginToTheDriverAndToNobodyElse() throws Exception {
    talkativeDriver();
    Subprocess calls =
        launch(
            """
            export FIXPOINT_JDBC_USER=me FIXPOINT_JDBC_PASSWORD=s3cret
            bin/fixpoint check --format json --jdbc jdbc:talkative:later --jdbc-driver driver -e 'TABLE t'
            bin/fixpoint check --jdbc 'jdbc:postgresql://a/b/c?password=s3cret' -e 'TABLE t'
            """);

    assertThat(calls.output())
        .contains("FAILED_JDBC", "user=me", "password=***", "no driver takes")
        .doesNotContain("s3cret");
  }

  @Test
  @Tag("engines")
  void logsInToPostgres() throws Exception {
    assumeTrue(
        System.getenv("FIXPOINT_TEST_POSTGRES") != null || Boolean.getBoolean("fixpoint.engines"),
        "needs a server: run this under .ci/with-postgres");
    Subprocess calls =
        launch(
            """
            for password in "$FIXPOINT_TEST_POSTGRES_PASSWORD" s3cret; do
              FIXPOINT_JDBC_PASSWORD=$password bin/fixpoint check --jdbc "$FIXPOINT_TEST_POSTGRES" \\
                -e 'SELECT relpages FROM pg_catalog.pg_class'
              echo "status $?"
            done
            """);

    assertThat(calls.output())
        .containsSubsequence("relpages", "int", "status 0", "authentication failed", "status 2")
        .doesNotContain("s3cret");
  }
}
