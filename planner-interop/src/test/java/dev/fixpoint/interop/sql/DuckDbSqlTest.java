package dev.fixpoint.interop.sql;

import dev.fixpoint.interop.sql.dialect.DuckDb;
import dev.fixpoint.interop.sql.spelling.Dialect;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

final class DuckDbSqlTest extends EngineContract {
  @Override
  Engine open() throws SQLException {
    return JdbcEngine.duckDb();
  }

  @Test
  void aTestOfNegativeZeroIsNotCopiedToAnEqualKey() {
    assertSameRows(
        "SELECT count(*) AS n FROM v p JOIN v q ON p.x = q.x WHERE CAST(p.x AS STRING) = '-0.0'");
  }

  @Override
  Dialect spelled() {
    return DuckDb.DIALECT;
  }

  @Override
  int randomPlans() {
    return 200;
  }

  @Override
  String keywords() {
    return "SELECT keyword_name FROM duckdb_keywords()";
  }
}
