package dev.fixpoint.interop.sql;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fixpoint.interop.sql.dialect.Spark;
import dev.fixpoint.interop.sql.spelling.Dialect;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

@Tag("engines")
@Tag("spark")
final class SparkSqlTest extends EngineContract {
  @Override
  Engine open() throws ReflectiveOperationException {
    boolean hasSpark = getClass().getResource("/org/apache/spark/sql/SparkSession.class") != null;
    assumeTrue(hasSpark || Boolean.getBoolean("fixpoint.engines"), "needs Spark: use -Pengines");
    return new SparkEngine(Path.of("target", "spark-warehouse").toAbsolutePath());
  }

  @Override
  Dialect spelled() {
    return Spark.DIALECT;
  }

  @Override
  int randomPlans() {
    return 30;
  }

  @Override
  int failingRowsTried() {
    return 1;
  }

  @Override
  String keywords() {
    return "SELECT keyword FROM sql_keywords()";
  }
}
