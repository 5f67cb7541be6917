package dev.fixpoint.interop.sql;

import dev.fixpoint.interop.sql.dialect.Postgres;
import dev.fixpoint.interop.sql.spelling.Dialect;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;

@Tag("engines")
final class PostgresSqlTest extends EngineContract {
  @Override
  Engine open() throws SQLException {
    return JdbcEngine.postgres();
  }

  @Override
  Dialect spelled() {
    return Postgres.DIALECT;
  }

  @Override
  int randomPlans() {
    return 400;
  }

  @Override
  String expectedName(String name) {
    return name.substring(0, Math.min(name.length(), 63));
  }

  @Override
  String keywords() {
    return "SELECT word FROM pg_get_keywords()";
  }
}
