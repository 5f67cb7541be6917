package dev.fixpoint.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.PlanPrinter;
import dev.fixpoint.statistics.ColumnStatistics;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.statistics.file.StatisticsFile;
import dev.fixpoint.statistics.gather.StatisticsGatherer;
import io.vavr.collection.Array;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class StatisticsFileTest {
  private static final String SECRET = "hunter2";

  private static Table table(String script) {
    Session session = Planner.builder().build().newSession();
    session.execute(script);
    return (Table) session.catalog().lookup("default", "t", false).get();
  }

  private static Table people() {
    return table(
        "CREATE TABLE t AS SELECT id, IF(id < 90, '"
            + SECRET
            + "', NULL) AS word, DATE '2020-01-01' + CAST(id % 10 AS INT) AS day FROM range(100)");
  }

  private static byte[] fileOf(Table table) {
    return StatisticsFile.write(Array.of(StatisticsGatherer.analyze(table)));
  }

  private static byte[] archive(String manifest, String table) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream archive = new ZipOutputStream(bytes)) {
      archive.putNextEntry(new ZipEntry("manifest.json"));
      archive.write(manifest.getBytes(UTF_8));
      archive.putNextEntry(new ZipEntry("t"));
      archive.write(table.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static void assertDescribesPeople(byte[] file) {
    TableStatistics read =
        StatisticsFile.read(file)
            .statisticsOf(table("CREATE TABLE T (ID BIGINT, word STRING, day DATE)"))
            .get();
    assertThat(read.rows()).isEqualTo(100);
    assertThat(read.columns().get("ID").range()).containsExactly(0L, 99L);
    assertThat(read.columns().get("word").nulls()).containsExactly(10L);
    assertThat(read.columns().get("word").commonValues())
        .containsExactly(new ColumnStatistics.CommonValue(SECRET, 90));
    assertThat(read.columns().get("day").distinctValues()).containsExactly(10L);
    assertThat(read.sample().get().rows())
        .hasSize(100)
        .contains(List.of(3L, SECRET, LocalDate.of(2020, 1, 4)));
  }

  @Test
  void readsWhatItWrote() {
    assertDescribesPeople(fileOf(people()));
  }

  @Test
  void readsAFileOfVersion1() throws IOException {
    assertDescribesPeople(
        Files.readAllBytes(Path.of("src/test/resources/statistics/version-1.statistics")));
  }

  @Test
  void leavesOutTheValuesOfAColumnWhoseTypeHasChanged() {
    TableStatistics read =
        StatisticsFile.read(fileOf(people()))
            .statisticsOf(table("CREATE TABLE t (word INT, other INT)"))
            .get();
    assertThat(read.columns()).containsOnlyKeys("word");
    assertThat(read.columns().get("word").commonValues()).isEmpty();
  }

  @Test
  void aTableFitsItsBudgetWhateverItsSize() {
    String columns =
        Array.range(0, 12)
            .map(i -> "sha2(CAST(id * 12 + " + i + " AS STRING), 256) AS c" + i)
            .mkString(", ");
    Table table = table("CREATE TABLE t AS SELECT " + columns + " FROM range(1500)");
    byte[] file = fileOf(table);
    assertThat(file.length).isLessThanOrEqualTo(StatisticsFile.MAX_BYTES_PER_TABLE);
    assertThat(StatisticsFile.read(file).statisticsOf(table).get().sample().get().rows())
        .hasSizeBetween(300, 1000);
  }

  @Test
  void damageAnywhereIsReportedOrHarmless() {
    byte[] whole = fileOf(people());
    int refused = 0;
    for (int at = 0; at < whole.length; at += 29) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 0x55;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
        try {
          assertDescribesPeople(damaged);
        } catch (SqlException e) {
          assertThat(e.errorClass()).isEqualTo("INVALID_STATISTICS_FILE");
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(whole.length / 29);
  }

  @Test
  void aLaterVersionIsRefusedByItsNumber() throws IOException {
    byte[] file = archive("{\"format\": \"fixpoint-statistics\", \"version\": 2}", "");
    assertThatThrownBy(() -> StatisticsFile.read(file)).hasMessageContaining("has version 2");
  }

  @Test
  void noMessageQuotesAValue() throws IOException {
    String manifest =
        "{\"format\": \"fixpoint-statistics\", \"version\": 1, \"tables\": [{\"schema\": \"\", \"name\": \"t\", \"entry\": \"t\"}]}";
    StatisticsFile file = StatisticsFile.read(archive(manifest, "{\"rows\": \"" + SECRET + "\"}"));
    assertThatThrownBy(() -> file.statisticsOf(people()))
        .hasMessageContaining("`rows`")
        .hasMessageNotContaining(SECRET);
    Session session =
        Planner.builder().statistics(StatisticsFile.read(fileOf(people()))).build().newSession();
    Query query =
        session
            .execute("CREATE TABLE t (word STRING); SELECT * FROM t WHERE CAST(word AS INT) > 1")
            .single();
    assertThat(PlanPrinter.print(query.optimized(), query.rowNotes()::textOf, Deadline.NONE))
        .contains("estimated rows: 100")
        .doesNotContain(SECRET);
  }
}
