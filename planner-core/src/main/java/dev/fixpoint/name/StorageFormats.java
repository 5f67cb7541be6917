package dev.fixpoint.name;

import java.util.Set;

/** What the name of a format, as it follows USING, says about a table. */
public final class StorageFormats {
  private static final Set<String> FILE_FORMATS =
      Set.of(
          "avro", "binaryfile", "csv", "hive", "json", "libsvm", "orc", "parquet", "text", "xml");
  private static final Set<String> TABLE_FORMATS = Set.of("delta", "hudi", "iceberg", "paimon");

  private StorageFormats() {}

  /** Whether its tables are plain folders of files, which have no versions. */
  public static boolean isOfFiles(String format) {
    return FILE_FORMATS.contains(NameIndex.fold(format))
        || format.startsWith("org.apache.spark.sql.");
  }

  /** Whether it moves a table's partition columns behind the others. */
  public static boolean putsPartitionsLast(String format) {
    return isOfFiles(format) || format.equalsIgnoreCase("hudi");
  }

  /** Whether a two-part name is a format and a path, as in {@code delta.`/data/orders`}. */
  public static boolean isPath(String qualifier, String name) {
    return name.indexOf('/') >= 0
        && (isOfFiles(qualifier) || TABLE_FORMATS.contains(NameIndex.fold(qualifier)));
  }
}
