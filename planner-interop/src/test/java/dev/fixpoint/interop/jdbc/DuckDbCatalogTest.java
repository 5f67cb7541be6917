package dev.fixpoint.interop.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.type.TypeKind;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class DuckDbCatalogTest extends CatalogContract {
  DuckDbCatalogTest() {
    super(TestDatabase.DUCKDB);
  }

  @Test
  void mapsTypes() throws SQLException {
    assertTypes(
        """
        VARCHAR COLLATE nocase -> none
        BOOLEAN -> boolean
        TINYINT -> tinyint
        SMALLINT -> smallint
        INTEGER -> int
        BIGINT -> bigint
        HUGEINT -> none
        UTINYINT -> smallint*
        USMALLINT -> int*
        UINTEGER -> bigint*
        UBIGINT -> decimal(20,0)*
        REAL -> float
        DOUBLE -> double
        NUMERIC -> decimal(18,3)
        DECIMAL(38, 10) -> decimal(38,10)
        CHAR(3) -> string
        TEXT NOT NULL COLLATE noaccent -> none
        BLOB -> binary
        BIT -> none
        DATE -> date
        TIME -> time(6)
        TIMETZ -> none
        TIMESTAMP -> timestamp_ntz
        TIMESTAMP_MS -> timestamp_ntz*
        TIMESTAMP_NS -> none
        TIMESTAMPTZ -> timestamp
        INTERVAL -> none
        JSON -> none
        ENUM('b)', 'a[]') -> none
        INT[][] -> array<array<int>>
        INT[3] -> array<int>*
        UTINYINT[] -> array<smallint>*
        UUID[] -> none
        MAP(TEXT, DECIMAL(3, 1)[]) -> map<string,array<decimal(3,1)>>
        STRUCT(a INT, "b, ""c)" TIMESTAMPTZ) -> struct<a:int,b, "c):timestamp>
        STRUCT(a INT, b ENUM('x, y')) -> none
        """);
  }

  @Test
  void tablesOfOtherAttachedDatabasesStayOut() throws SQLException {
    execute("CREATE TABLE t (a INT); ATTACH ':memory:' AS other");
    execute("CREATE TABLE other.t (b INT PRIMARY KEY); CREATE TABLE other.u (c INT)");

    assertThat(columnsOf("SELECT * FROM t")).isEqualTo("a int");
    assertThat(table("t").uniqueKeys()).isEmpty();
    assertThat(faultOf("SELECT * FROM u").errorClass()).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
  }

  @Test
  void aViewKeepsTheCollationsOfItsColumns() throws SQLException {
    execute(
        "CREATE TABLE t (a TEXT, b TEXT COLLATE NOCASE, c TEXT COLLATE NOACCENT, d TEXT COLLATE de)");
    execute("CREATE VIEW v AS SELECT *, a COLLATE NFC AS e FROM t");
    assertThat(table("v").columns().map(column -> column.type().is(TypeKind.STRING)).asJava())
        .containsExactly(true, false, false, false, false);
  }
}
