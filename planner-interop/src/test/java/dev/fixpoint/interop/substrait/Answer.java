package dev.fixpoint.interop.substrait;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;

/** Rows as text, in a form that is the same for equal values of different engines' types. */
record Answer(List<List<String>> rows) {
  private static final MathContext DIGITS = new MathContext(13);

  static Answer of(Iterable<? extends List<?>> rows) {
    List<List<String>> texts = new ArrayList<>();
    rows.forEach(row -> texts.add(row.stream().map(Answer::textOf).toList()));
    return new Answer(texts);
  }

  static Answer of(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return of(statement.executeQuery(query));
    }
  }

  static Answer of(ResultSet result) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    while (result.next()) {
      List<Object> row = new ArrayList<>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        row.add(result.getObject(i));
      }
      rows.add(row);
    }
    return of(rows);
  }

  private static String textOf(Object value) {
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return new BigDecimal(number.toString()).round(DIGITS).stripTrailingZeros().toPlainString();
    }
    if (value instanceof java.sql.Timestamp timestamp) {
      return timestamp.toLocalDateTime().toString();
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    if (value instanceof OffsetDateTime moment) {
      return moment.toInstant().toString();
    }
    return value instanceof String text ? "'" + text + "'" : String.valueOf(value);
  }

  Answer sorted() {
    return new Answer(rows.stream().sorted(Comparator.comparing(List::toString)).toList());
  }
}
