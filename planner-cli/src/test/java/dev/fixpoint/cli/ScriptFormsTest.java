package dev.fixpoint.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Scripts as editors, other systems and Spark itself write them. */
class ScriptFormsTest {
  private static final String SCRIPT =
      """
      -- A comment; with a quote'
      CREATE TABLE t (a INT, b STRING);
      INSERT INTO t VALUES (1, ';'), (2, '--');
      SELECT a, b FROM t ORDER BY a DESC;
      """;

  @TempDir Path folder;

  static List<String> forms() {
    return List.of(
        SCRIPT,
        "\uFEFF" + SCRIPT,
        SCRIPT.replace("\n", "\r\n"),
        SCRIPT.replace("\n", "\r"),
        SCRIPT.replace(' ', '\t'),
        SCRIPT.replace(' ', '\u00A0'),
        SCRIPT.toLowerCase(),
        SCRIPT.toUpperCase(),
        SCRIPT.replace(" ", " /* ; /* ' */ */ "),
        SCRIPT.replace(";\n", "; -- ;\n;;\n"),
        SCRIPT.substring(0, SCRIPT.lastIndexOf(';')),
        SCRIPT + "-- the end");
  }

  @ParameterizedTest
  @MethodSource("forms")
  void theFormOfAScriptChangesNothing(String script) throws IOException {
    Path file = Files.writeString(folder.resolve("my script.sql"), script);
    Cli ran = Cli.run("run", "--format=json", file.toString());
    assertThat(ran.answers()).hasSize(3);
    assertThat(ran.lastAnswer().get("rows").value())
        .isEqualTo(List.of(List.of("2", "--"), List.of("1", ";")));
  }

  @Test
  void aByteOrderMarkAndCarriageReturnsShiftNoPosition() {
    Cli ran = Cli.withInput("\uFEFFSELECT a;\r\nSELECT b;\r\n", "check", "--keep-going", "-");
    assertThat(ran.err()).contains("<stdin>:1:8:", "<stdin>:2:8:").doesNotContain("\r", "u000d");
  }

  static List<Charset> otherEncodings() {
    return List.of(ISO_8859_1, UTF_16, UTF_16LE);
  }

  @ParameterizedTest
  @MethodSource("otherEncodings")
  void aFileInAnotherEncodingIsRefusedByName(Charset encoding) throws IOException {
    Path file = Files.writeString(folder.resolve("old.sql"), "SELECT 'café'", encoding);
    Cli ran = Cli.run("run", file.toString());
    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).contains("old.sql", "not UTF-8");
  }

  @Test
  void acceptsWhatShowCreateTablePrints() {
    String script =
        """
        CREATE TABLE spark_catalog.default.item (
          id BIGINT COMMENT 'the key; it\\'s unique',
          `odd name` STRING COLLATE UTF8_BINARY DEFAULT 'none' COMMENT 'two
        lines',
          code CHAR(3) COLLATE UTF8_BINARY,
          parts STRUCT<a: INT COMMENT 'x', `b c`: ARRAY<STRING COLLATE UTF8_BINARY>>,
          added TIMESTAMP DEFAULT current_timestamp(),
          raw VARIANT,
          day DATE,
          CONSTRAINT item_pk PRIMARY KEY (id) NOT ENFORCED RELY,
          CONSTRAINT positive CHECK (id > 0) ENFORCED NORELY)
        USING parquet
        OPTIONS (
          'compression' = 'snappy')
        PARTITIONED BY (day)
        CLUSTERED BY (id)
        SORTED BY (code)
        INTO 4 BUCKETS
        COMMENT 'items'
        LOCATION 'file:/data/item'
        TBLPROPERTIES (
          'a.b' = 'c');
        CREATE VIEW default.named (
          a COMMENT 'x',
          b)
        COMMENT 'view'
        TBLPROPERTIES (
          'k' = 'v')
        WITH SCHEMA COMPENSATION
        AS SELECT id, `odd name` FROM item;
        INSERT INTO item (id) VALUES (7);
        SELECT * FROM named
        """;
    assertThat(Cli.run("run", "-e", script).out())
        .isEqualTo("a | b\n--+-----\n7 | none\n(1 row)\n");
  }
}
