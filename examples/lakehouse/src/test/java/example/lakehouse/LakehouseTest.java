package example.lakehouse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.optimizer.PreparedPlan;
import dev.fixpoint.scan.Scan;
import dev.fixpoint.statistics.TableStatistics;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LakehouseTest {
  private static final String BY_DAY = "SELECT device.os FROM visit WHERE day = ? ORDER BY 1";

  @TempDir Path root;
  private Lakehouse lake;

  @BeforeEach
  void fill() throws IOException {
    new Manifest(
            0, "day DATE, seconds INT, device STRUCT<os: STRING, model: STRING>", "day", List.of())
        .commit(List.of(), Files.createDirectory(root.resolve("visit")));
    lake = new Lakehouse(root);
    run(
        """
        INSERT INTO visit VALUES (DATE '2024-03-01', 5, ('ios', 'a')), (DATE '2024-03-01', 9, NULL),
          (DATE '2024-03-02', 70, ('linux', 'b')), (NULL, NULL, ('bsd', NULL))""");
  }

  private String run(String sql, Literal... values) throws IOException {
    return lake.run(lake.prepare(sql).bind(values)).mkString();
  }

  private Scan scanOf(String sql, Literal... values) {
    return lake.prepare(sql).bind(values).collect(Scan.class).single();
  }

  @Test
  void aBoundValueSkipsPartitionsAndOnlyTheFieldIsRead() throws IOException {
    Literal day = Literal.of("2024-03-01");
    assertEquals(
        "[day=2024-03-01/2.jsonl], reading [day, device.os]",
        scanOf(BY_DAY, day).source().toString());
    assertEquals("[null][ios]", run(BY_DAY, day));
  }

  @Test
  void boundsSkipFilesButKeepThoseWithNulls() throws IOException {
    String sql = "SELECT device FROM visit WHERE seconds > 9 OR seconds IS NULL";
    assertEquals(2, ((FileScan) scanOf(sql).source()).files().size());
    assertEquals("[[linux, b]][[bsd, null]]", run(sql));
  }

  @Test
  void statisticsComeFromTheManifest() {
    TableStatistics statistics = scanOf("SELECT day FROM visit").table().statistics().get();
    assertEquals(4, statistics.rows());
    assertEquals(Array.of(5, 70), statistics.columns().get("seconds").range());
  }

  @Test
  void aPlanIsCachedUntilItsTableChanges() throws IOException {
    PreparedPlan first = lake.prepare(BY_DAY);
    assertSame(first, lake.prepare(BY_DAY));
    run("INSERT INTO visit PARTITION (day = '2024-03-02') VALUES (?, ('aix', 'c'))", Literal.of(1));
    assertNotSame(first, lake.prepare(BY_DAY));
    assertEquals("[aix][linux]", run(BY_DAY, Literal.of("2024-03-02")));
  }

  @Test
  void otherWritesAreRefused() {
    assertEquals(
        "UNSUPPORTED_FEATURE",
        assertThrows(SqlException.class, () -> run("DELETE FROM visit")).errorClass());
  }
}
