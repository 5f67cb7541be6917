package dev.fixpoint.statistics.file;

import static java.lang.Math.max;

import dev.fixpoint.catalog.StatisticsSource;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.value.json.Json;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * The statistics of some tables, as a ZIP archive of JSON documents: {@code manifest.json}, which
 * has the format's version and lists the tables, and one document for each table. An instance is
 * safe to share between threads.
 */
public final class StatisticsFile implements StatisticsSource {
  /** The most bytes that one table takes in a file. */
  public static final int MAX_BYTES_PER_TABLE = 250_000;

  private static final String FORMAT = "fixpoint-statistics";
  private static final int VERSION = 1;
  private static final String MANIFEST = "manifest.json";

  /** Room for the archive's headers and the table's line in the manifest. */
  private static final int OVERHEAD_PER_TABLE = 5_000;

  private static final int MAX_INFLATED_BYTES = 16 << 20;
  private static final int MAX_INFLATION = 200;

  private final Map<String, List<StoredStatistics>> byName = new HashMap<>();

  private StatisticsFile(Map<String, byte[]> entries) {
    JsonFields manifest = JsonFields.parse(entry(entries, MANIFEST));
    if (!manifest.text("format").contains(FORMAT)) {
      throw JsonFields.damaged("it is not a statistics file");
    }
    long version =
        manifest.count("version").getOrElseThrow(() -> JsonFields.damaged("it has no version"));
    if (version != VERSION) {
      throw new SqlException(
          "INVALID_STATISTICS_FILE",
          "the statistics file has version "
              + version
              + ", but this release reads only version "
              + VERSION);
    }
    for (JsonFields table : manifest.objects("tables")) {
      byName
          .computeIfAbsent(NameIndex.fold(table.requiredText("name")), name -> new ArrayList<>())
          .add(
              new StoredStatistics(
                  table.requiredText("schema"),
                  table.requiredText("name"),
                  entry(entries, table.requiredText("entry"))));
    }
  }

  /**
   * Opens a file's contents. A table's document is parsed when a query first needs it.
   *
   * @throws SqlException INVALID_STATISTICS_FILE if the file is damaged, or of a later version
   */
  public static StatisticsFile read(byte[] contents) {
    Map<String, byte[]> entries = new HashMap<>();
    long budget = MAX_INFLATED_BYTES + (long) MAX_INFLATION * contents.length;
    try (ZipInputStream archive = new ZipInputStream(new ByteArrayInputStream(contents))) {
      for (ZipEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
        byte[] document = archive.readNBytes(MAX_INFLATED_BYTES + 1);
        budget -= document.length;
        if (document.length > MAX_INFLATED_BYTES || budget < 0) {
          throw JsonFields.damaged("it inflates to more than statistics do");
        }
        entries.put(entry.getName(), document);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw JsonFields.damaged("its archive is damaged");
    }
    if (!entries.containsKey(MANIFEST)) {
      throw JsonFields.damaged("it is not a statistics file");
    }
    return new StatisticsFile(entries);
  }

  /**
   * The contents of a file for those of the tables that have statistics. What does not fit {@link
   * #MAX_BYTES_PER_TABLE} is left out, sampled rows first.
   */
  public static byte[] write(Array<Table> tables) {
    Map<String, byte[]> documents = new LinkedHashMap<>();
    List<Json> listed = new ArrayList<>();
    for (Table table : tables) {
      for (TableStatistics statistics : table.statistics()) {
        String entry = "tables/" + listed.size() + ".json";
        documents.put(entry, fitted(table, statistics));
        listed.add(
            new JsonFields()
                .put("schema", table.name().schema())
                .put("name", table.name().name())
                .put("entry", entry)
                .toJson());
      }
    }
    Map<String, byte[]> entries = new LinkedHashMap<>();
    entries.put(
        MANIFEST,
        new JsonFields()
            .put("format", FORMAT)
            .put("version", VERSION)
            .put("tables", new Json.Elements(listed))
            .toBytes());
    entries.putAll(documents);
    return archive(entries);
  }

  /**
   * The statistics stored under the table's name, in any letter case. Of several, those with its
   * exact name or its schema are taken. Columns are matched by name, and a stored value that is not
   * of the column's present type is left out.
   */
  @Override
  public Option<TableStatistics> statisticsOf(Table table) {
    List<StoredStatistics> candidates = byName.get(NameIndex.fold(table.name().name()));
    return candidates == null
        ? Option.none()
        : Option.some(
            Collections.max(
                    candidates, Comparator.comparingInt(stored -> stored.likenessTo(table.name())))
                .boundTo(table));
  }

  private static byte[] entry(Map<String, byte[]> entries, String name) {
    byte[] entry = entries.get(name);
    if (entry == null) {
      throw JsonFields.damaged("a table that it lists is missing");
    }
    return entry;
  }

  private static byte[] fitted(Table table, TableStatistics statistics) {
    int room = MAX_BYTES_PER_TABLE - OVERHEAD_PER_TABLE;
    double detail = 1;
    while (true) {
      byte[] document = new TableEncoder(table, statistics, detail).encode().toBytes();
      double excess =
          max(
              (double) archive(Map.of("", document)).length / room,
              (double) document.length / (MAX_INFLATION * room / 4.0));
      if (excess <= 1) {
        return document;
      }
      detail *= 0.95 / excess;
    }
  }

  private static byte[] archive(Map<String, byte[]> entries) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream archive = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        ZipEntry header = new ZipEntry(entry.getKey());
        // A fixed time makes the file depend on the data alone.
        header.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        archive.putNextEntry(header);
        archive.write(entry.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
