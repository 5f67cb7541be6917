package dev.fixpoint.interop.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.expr.Column;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.TpcdsData;
import dev.fixpoint.interop.TpchData;
import dev.fixpoint.interop.jdbc.JdbcCatalog;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The benchmarks' queries, optimized against the database's own schema and written as SQL, give the
 * rows that their text gives there. {@code -Dfixpoint.shared} names the folder that has them.
 */
final class WorkloadsTest {
  private static final Pattern LAST_LIMIT = Pattern.compile("(?i)\\blimit\\s+\\d+\\s*$");

  @Test
  void tpchOnDuckDb() throws Exception {
    tpch(TestDatabase.DUCKDB, SqlDialect.duckdb());
  }

  @Test
  @Tag("engines")
  void tpchOnPostgres() throws Exception {
    tpch(TestDatabase.POSTGRES, SqlDialect.postgres());
  }

  @Test
  @Tag("engines")
  void tpcdsOnDuckDb() throws Exception {
    List<Path> queries = Resources.shared("workloads/tpcds/queries");
    JdbcEngine engine = JdbcEngine.duckDb();
    try {
      TpcdsData.load(
          engine.connection(), Resources.read(queries.get(0).resolveSibling("../schema.sql")));
      engine.execute("SET default_null_order = 'NULLS_FIRST_ON_ASC_LAST_ON_DESC'");
      assertThat(queries).hasSize(103);
      assertThat(compareAll(queries, engine)).as("results with values").isGreaterThanOrEqualTo(75);
    } finally {
      engine.close();
    }
  }

  private static void tpch(TestDatabase database, SqlDialect dialect) throws Exception {
    List<Path> queries = Resources.shared("workloads/tpch/queries");
    try (Connection connection = TpchData.open(database)) {
      JdbcEngine engine = new JdbcEngine(dialect, connection);
      // Without it, PostgreSQL scans this table for each outer row of two of the original queries.
      engine.execute("CREATE INDEX parts_sold ON lineitem (l_partkey)");
      if (database == TestDatabase.POSTGRES) {
        engine.execute("CREATE FUNCTION year(day date) RETURNS int RETURN extract(YEAR FROM day)");
      }
      assertThat(queries).hasSize(22);
      assertThat(compareAll(queries, engine)).as("results with values").isGreaterThanOrEqualTo(20);
    }
  }

  /** Gives the number of queries whose result holds a value other than NULL. */
  private static int compareAll(List<Path> queries, JdbcEngine engine) {
    Planner planner = Planner.builder().catalog(JdbcCatalog.of(engine.connection())).build();
    List<String> different = new ArrayList<>();
    int withValues = 0;
    for (Path file : queries) {
      String text = Resources.read(file).strip().replaceAll(";$", "");
      Comparison comparison = Comparison.of(text, planner, engine);
      if (!comparison.agreesInOrder()) {
        // Which of the rows that tie comes first, or is cut off, is open.
        System.out.println(file.getFileName() + " is compared without its order and limit");
        Comparison unlimited =
            Comparison.of(LAST_LIMIT.matcher(text).replaceFirst(""), planner, engine);
        if (comparison.ours().size() != comparison.theirs().size()
            || !unlimited.agreesInAnyOrder()) {
          different.add(file.getFileName().toString());
        }
      }
      withValues +=
          comparison.ours().stream().flatMap(List::stream).anyMatch(Objects::nonNull) ? 1 : 0;
    }
    System.out.println(
        withValues + " of " + queries.size() + " results on " + engine.dialect() + " hold values");
    assertThat(different).isEmpty();
    return withValues;
  }

  /** The rows of the written SQL, and of the original text. */
  private record Comparison(
      Array<DataType> types, List<List<String>> ours, List<List<String>> theirs) {
    static Comparison of(String text, Planner planner, Engine engine) {
      LogicalPlan plan = planner.optimize(planner.analyze(text).plan());
      Array<DataType> types = plan.output().map(Column::type);
      return new Comparison(
          types, engine.run(plan).rows(), engine.run(standard(text), types).rows());
    }

    /** Only Spark has backticks, takes "at" for an alias, and compares a number with digits. */
    private static String standard(String text) {
      return text.replace('`', '"')
          .replace(") at ", ") amount ")
          .replaceAll("\\d+ \\|\\| \\d+", "CAST($0 AS BIGINT)");
    }

    boolean agreesInOrder() {
      return ours.size() == theirs.size()
          && IntStream.range(0, ours.size()).allMatch(i -> agree(ours.get(i), theirs.get(i)));
    }

    boolean agreesInAnyOrder() {
      return new TextRows(types).matchInAnyOrder(ours, theirs, this::agree);
    }

    /**
     * The engines keep more digits of a quotient than Spark's type has, so a decimal that they give
     * with another scale may differ by what rounding its parts makes of it.
     */
    boolean agree(List<String> our, List<String> their) {
      List<String> rounded = new ArrayList<>(their);
      for (int i = 0; i < types.size(); i++) {
        if (types.get(i).is(TypeKind.DECIMAL) && our.get(i) != null && their.get(i) != null) {
          BigDecimal exact = new BigDecimal(our.get(i));
          BigDecimal other = new BigDecimal(their.get(i));
          double slack =
              exact.scale() == other.scale()
                  ? 1e-14 * Math.abs(exact.doubleValue())
                  : Math.max(exact.ulp().doubleValue(), 1e-6 * Math.abs(exact.doubleValue()));
          rounded.set(
              i, exact.subtract(other).abs().doubleValue() <= slack ? our.get(i) : their.get(i));
        }
      }
      return new TextRows(types).sameRow(our, rounded);
    }
  }
}
