package dev.fixpoint.interop.jdbc;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns a driver's values into the interpreter's. One that does not fit its type is an error. */
final class DriverValues {
  /** Drivers give an infinite date as one beyond the years of Spark's timestamps. */
  private static final int FARTHEST_YEAR = 290_000;

  /** Before this year, {@link Timestamp} counts in another calendar. */
  private static final int FIRST_GREGORIAN_YEAR = 1583;

  private DriverValues() {}

  static boolean canRead(DataType type) {
    return !Array.of(
            TypeKind.YEAR_MONTH_INTERVAL,
            TypeKind.DAY_TIME_INTERVAL,
            TypeKind.CALENDAR_INTERVAL,
            TypeKind.USER,
            TypeKind.UNSUPPORTED)
        .exists(type::contains);
  }

  static @Nullable Object read(ResultSet row, int position, DataType type) throws SQLException {
    Object value =
        switch (type.kind()) {
          case NULL -> null;
          case STRING -> row.getString(position);
          case DATE -> temporal(row, position, LocalDate.class);
          case TIME -> temporal(row, position, LocalTime.class);
          case TIMESTAMP, TIMESTAMP_NTZ ->
              temporal(
                  row,
                  position,
                  hasZone(row.getMetaData().getColumnTypeName(position))
                      ? OffsetDateTime.class
                      : LocalDateTime.class);
          default -> row.getObject(position);
        };
    try {
      return convert(value, type);
    } catch (ClassCastException | ArithmeticException | NumberFormatException misfit) {
      throw new SQLDataException("a value is no " + type, "22000", misfit);
    }
  }

  /** Asked for a class by name, DuckDB's driver converts through the Julian calendar. */
  private static @Nullable Object temporal(ResultSet row, int position, Class<?> wanted)
      throws SQLException {
    Object value = row.getObject(position);
    return value == null || wanted.isInstance(value) ? value : row.getObject(position, wanted);
  }

  private static boolean hasZone(String typeName) {
    return typeName.equalsIgnoreCase("timestamptz") || typeName.endsWith("WITH TIME ZONE");
  }

  private static @Nullable Object convert(@Nullable Object value, DataType type)
      throws SQLException {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> (Boolean) value;
      case TINYINT -> exact(value).byteValueExact();
      case SMALLINT -> exact(value).shortValueExact();
      case INT -> exact(value).intValueExact();
      case BIGINT -> exact(value).longValueExact();
      case DECIMAL ->
          exact(value).setScale(((DecimalType) type).scale(), java.math.RoundingMode.HALF_UP);
      case FLOAT -> ((Number) value).floatValue();
      case DOUBLE -> ((Number) value).doubleValue();
      case STRING -> value.toString();
      case BINARY -> value instanceof Blob blob ? bytesOf(blob) : (byte[]) value;
      case DATE ->
          finite(value instanceof java.sql.Date date ? date.toLocalDate() : (LocalDate) value);
      case TIME -> (LocalTime) value;
      case TIMESTAMP -> inUtc(value).toInstant(ZoneOffset.UTC);
      case TIMESTAMP_NTZ -> inUtc(value);
      case ARRAY -> elements((java.sql.Array) value, ((ArrayType) type).element());
      case STRUCT ->
          all(
              Arrays.asList(((Struct) value).getAttributes()),
              i -> ((StructType) type).fields().get(i).type());
      case MAP -> map((Map<?, ?>) value, (MapType) type);
      default -> null;
    };
  }

  private static BigDecimal exact(Object number) {
    if (number instanceof Long || number instanceof Integer) {
      return BigDecimal.valueOf(((Number) number).longValue());
    }
    return number instanceof BigDecimal decimal
        ? decimal
        : new BigDecimal(((Number) number).toString());
  }

  private static byte[] bytesOf(Blob blob) throws SQLException {
    return blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length());
  }

  private static LocalDate finite(LocalDate date) {
    if (Math.abs(date.getYear()) > FARTHEST_YEAR) {
      throw new ArithmeticException("an infinite date");
    }
    return date;
  }

  private static LocalDateTime inUtc(Object value) throws SQLException {
    if (value instanceof OffsetDateTime moment) {
      finite(moment.toLocalDate());
      return moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
    }
    LocalDateTime local =
        value instanceof Timestamp nested ? wallClockOf(nested) : (LocalDateTime) value;
    finite(local.toLocalDate());
    return local;
  }

  /** The driver has made it in the JVM's zone, which moves a time that the zone's clocks skip. */
  private static LocalDateTime wallClockOf(Timestamp timestamp) throws SQLException {
    LocalDateTime local = timestamp.toLocalDateTime();
    if (local.getYear() < FIRST_GREGORIAN_YEAR
        || ZoneId.systemDefault().getRules().getValidOffsets(local.minusHours(1)).isEmpty()) {
      throw new SQLDataException(
          "the driver may have moved a timestamp inside a nested value", "22008");
    }
    return local;
  }

  /**
   * PostgreSQL's driver gives the elements as {@code java.time} values only through a result set.
   */
  private static List<@Nullable Object> elements(java.sql.Array array, DataType element)
      throws SQLException {
    if (!array.getClass().getName().startsWith("org.postgresql.")) {
      return all(Arrays.asList((Object[]) array.getArray()), i -> element);
    }
    List<@Nullable Object> elements = new ArrayList<>();
    try (ResultSet rows = array.getResultSet()) {
      while (rows.next()) {
        elements.add(read(rows, 2, element));
      }
    }
    return elements;
  }

  private static MapValue map(Map<?, ?> entries, MapType type) throws SQLException {
    List<Object> keys = new ArrayList<>();
    for (Object key : entries.keySet()) {
      keys.add(requireNonNull(convert(key, type.keyType())));
    }
    return new MapValue(keys, all(entries.values(), i -> type.valueType()));
  }

  private static List<@Nullable Object> all(Collection<?> values, IntFunction<DataType> typeAt)
      throws SQLException {
    List<@Nullable Object> converted = new ArrayList<>();
    for (Object value : values) {
      converted.add(convert(value, typeAt.apply(converted.size())));
    }
    return converted;
  }
}
