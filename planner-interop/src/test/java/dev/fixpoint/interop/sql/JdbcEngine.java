package dev.fixpoint.interop.sql;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.util.PGInterval;

/** DuckDB or PostgreSQL. */
record JdbcEngine(SqlDialect dialect, Connection connection) implements Engine {
  private static final int TIMEOUT_SECONDS = 30;
  private static final Pattern INTERVAL_PART =
      Pattern.compile("(-?\\d+) (year|mon|day)|([+-]?)(\\d+):(\\d+):([\\d.]+)");

  static JdbcEngine duckDb() throws SQLException {
    Connection connection = TestDatabase.DUCKDB.open();
    TestDatabase.execute(connection, "SET threads = 1");
    return new JdbcEngine(SqlDialect.duckdb(), connection);
  }

  /** Its collation, time zone and reading of backslashes are all unlike Spark's. */
  static JdbcEngine postgres() throws SQLException {
    PGSimpleDataSource source = TestDatabase.newPostgresDatabase();
    String name = source.getDatabaseName() + "_english";
    try (Connection first = source.getConnection()) {
      TestDatabase.execute(
          first,
          "CREATE DATABASE " + name + " TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'");
    }
    source.setDatabaseName(name);
    Connection connection = source.getConnection();
    TestDatabase.execute(
        connection,
        "SET TIME ZONE 'America/New_York'; SET standard_conforming_strings = off; SET jit = off");
    return new JdbcEngine(SqlDialect.postgres(), connection);
  }

  @Override
  public Answer run(String sql, Array<DataType> types) {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(TIMEOUT_SECONDS);
      ResultSet result = statement.executeQuery(sql);
      List<String> names = new ArrayList<>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        names.add(result.getMetaData().getColumnLabel(i));
      }
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
          Object value = read(result, i + 1, types.get(i));
          row.add(value == null ? null : Casts.text(value, types.get(i)));
        }
        rows.add(row);
      }
      return new Answer(names, rows);
    } catch (SQLException e) {
      throw new Failure(sql, e);
    }
  }

  @Override
  public void store(TableName name, String query) {
    String table = '"' + name.name().replace("\"", "\"\"") + '"';
    if (!name.schema().equals(TableName.DEFAULT_SCHEMA)) {
      execute("CREATE SCHEMA IF NOT EXISTS \"" + name.schema() + '"');
      table = '"' + name.schema() + "\"." + table;
    }
    execute("DROP TABLE IF EXISTS " + table);
    execute("CREATE TABLE " + table + " AS " + query);
  }

  void execute(String sql) {
    try {
      TestDatabase.execute(connection, sql);
    } catch (SQLException e) {
      throw new Failure(sql, e);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new Failure("close", e);
    }
  }

  private static Object read(ResultSet result, int column, DataType type) throws SQLException {
    Object value = result.getObject(column);
    if (value instanceof Timestamp
        || value instanceof java.sql.Date
        || value instanceof java.sql.Time) {
      boolean hasZone = result.getMetaData().getColumnTypeName(column).equals("timestamptz");
      Class<?> wanted =
          hasZone
              ? OffsetDateTime.class
              : value instanceof Timestamp
                  ? LocalDateTime.class
                  : type.is(TypeKind.TIME) ? LocalTime.class : LocalDate.class;
      value = result.getObject(column, wanted);
    }
    return convert(value instanceof PGInterval ? result.getString(column) : value, type);
  }

  /** A driver's value as the interpreter's. A decimal keeps the scale that the engine gave it. */
  private static Object convert(Object value, DataType type) throws SQLException {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT, DECIMAL ->
          value instanceof Double inexact && !Double.isFinite(inexact)
              ? null
              : new BigDecimal(value.toString());
      case FLOAT -> ((Number) value).floatValue();
      case DOUBLE -> ((Number) value).doubleValue();
      case BINARY -> value instanceof Blob blob ? blob.getBytes(1, (int) blob.length()) : value;
      case DATE -> value instanceof java.sql.Date date ? date.toLocalDate() : value;
      case TIMESTAMP -> local(value).toInstant(ZoneOffset.UTC);
      case TIMESTAMP_NTZ -> local(value);
      case YEAR_MONTH_INTERVAL -> interval(value).months();
      case DAY_TIME_INTERVAL ->
          interval(value).days() * 86_400_000_000L + interval(value).microseconds();
      case CALENDAR_INTERVAL -> interval(value);
      case ARRAY ->
          all(
              Arrays.asList((Object[]) ((java.sql.Array) value).getArray()),
              i -> ((ArrayType) type).element());
      case STRUCT ->
          all(
              Arrays.asList(((Struct) value).getAttributes()),
              i -> ((StructType) type).fields().get(i).type());
      case MAP ->
          new MapValue(
              all(((Map<?, ?>) value).keySet(), i -> ((MapType) type).keyType()),
              all(((Map<?, ?>) value).values(), i -> ((MapType) type).valueType()));
      default -> value;
    };
  }

  private static List<Object> all(Collection<?> values, IntFunction<DataType> types)
      throws SQLException {
    List<Object> converted = new ArrayList<>();
    for (Object value : values) {
      converted.add(convert(value, types.apply(converted.size())));
    }
    return converted;
  }

  private static LocalDateTime local(Object value) {
    if (value instanceof OffsetDateTime moment) {
      return moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
    }
    return value instanceof Timestamp timestamp
        ? timestamp.toLocalDateTime()
        : (LocalDateTime) value;
  }

  private static CalendarInterval interval(Object text) {
    int months = 0;
    int days = 0;
    long micros = 0;
    for (Matcher part = INTERVAL_PART.matcher(text.toString()); part.find(); ) {
      if (part.group(1) == null) {
        long minutes = Long.parseLong(part.group(4)) * 60 + Long.parseLong(part.group(5));
        micros = minutes * 60_000_000 + new BigDecimal(part.group(6)).movePointRight(6).longValue();
        micros = part.group(3).equals("-") ? -micros : micros;
      } else if (part.group(2).equals("day")) {
        days = Integer.parseInt(part.group(1));
      } else {
        months += Integer.parseInt(part.group(1)) * (part.group(2).equals("year") ? 12 : 1);
      }
    }
    return new CalendarInterval(months, days, micros);
  }
}
