package dev.fixpoint.interop.sql;

import dev.fixpoint.catalog.TableName;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Spark, in this process. It is called by reflection, because its jars clash with Calcite's and so
 * are on the class path of one run of the tests only.
 */
final class SparkEngine implements Engine {
  private final Object session;

  SparkEngine(Path folder) throws ReflectiveOperationException {
    Object builder =
        Class.forName("org.apache.spark.sql.SparkSession").getMethod("builder").invoke(null);
    Map<String, String> settings =
        Map.ofEntries(
            Map.entry("spark.master", "local[1]"),
            Map.entry("spark.driver.host", "127.0.0.1"),
            Map.entry("spark.driver.bindAddress", "127.0.0.1"),
            Map.entry("spark.ui.enabled", "false"),
            Map.entry("spark.log.level", "OFF"),
            Map.entry("spark.sql.warehouse.dir", folder.toString()),
            Map.entry("spark.sql.session.timeZone", "UTC"),
            Map.entry("spark.sql.shuffle.partitions", "1"),
            Map.entry("spark.sql.adaptive.enabled", "false"),
            Map.entry("spark.sql.codegen.wholeStage", "false"),
            Map.entry("spark.sql.codegen.factoryMode", "NO_CODEGEN"));
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      call(builder, "config", setting.getKey(), setting.getValue());
    }
    session = call(builder, "getOrCreate");
  }

  /** The tables are temporary views, which Spark reads without starting a job. */
  @Override
  public SqlDialect dialect() {
    return SqlDialect.spark().withTableNames(name -> Array.of(name.name()));
  }

  @Override
  public Answer run(String sql, Array<DataType> types) {
    try {
      Object result = call(session, "sql", sql);
      List<String> names = List.of((String[]) call(result, "columns"));
      String[] numbered =
          IntStream.range(0, names.size()).mapToObj(i -> "c" + i).toArray(String[]::new);
      String[] asText =
          Stream.of(numbered).map(name -> "string(" + name + ")").toArray(String[]::new);
      Object texts = call(call(result, "toDF", (Object) numbered), "selectExpr", (Object) asText);
      List<List<String>> rows = new ArrayList<>();
      for (Object row : (List<?>) call(texts, "collectAsList")) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
          values.add((String) row.getClass().getMethod("get", int.class).invoke(row, i));
        }
        rows.add(values);
      }
      return new Answer(names, rows);
    } catch (ReflectiveOperationException e) {
      throw failure(sql, e);
    }
  }

  @Override
  public void store(TableName name, String query) {
    try {
      Object rows = call(session, "sql", query);
      call(rows, "createOrReplaceTempView", "`" + name.name().replace("`", "``") + "`");
    } catch (ReflectiveOperationException e) {
      throw failure(query, e);
    }
  }

  @Override
  public void close() {
    try {
      call(session, "stop");
    } catch (ReflectiveOperationException e) {
      throw failure("stop", e);
    }
  }

  private static RuntimeException failure(String sql, ReflectiveOperationException e) {
    return e instanceof InvocationTargetException
        ? new Failure(sql, e.getCause())
        : new IllegalStateException(e);
  }

  private static Object call(Object target, String method, Object... arguments)
      throws ReflectiveOperationException {
    Class<?>[] types = Stream.of(arguments).map(Object::getClass).toArray(Class<?>[]::new);
    return target.getClass().getMethod(method, types).invoke(target, arguments);
  }
}
