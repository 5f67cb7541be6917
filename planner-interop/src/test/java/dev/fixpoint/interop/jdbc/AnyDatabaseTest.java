package dev.fixpoint.interop.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.JDBCType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnyDatabaseTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BIT       | BIT             | 1  | 0    | boolean
          BIT       | BIT             | 8  | 0    |
          TINYINT   | tinyint         | 3  | 0    | smallint
          INTEGER   | INT             | 10 | 0    | int
          INTEGER   | INT UNSIGNED    | 10 | 0    | bigint
          BIGINT    | BIGINT UNSIGNED | 20 | 0    | decimal(20,0)
          FLOAT     | FLOAT           | 53 | 0    | double
          NUMERIC   | NUMBER          | 0  | -127 |
          DECIMAL   | DECIMAL         | 65 | 30   |
          DECIMAL   | DECIMAL         | 12 | 2    | decimal(12,2)
          NCHAR     | nchar           | 4  | 0    | char(4)
          TIMESTAMP | datetime2       | 27 | 7    |
          TIMESTAMP | DATETIME        | 26 | 6    | timestamp_ntz
          OTHER     | geometry        | 0  | 0    |
          """)
  void mapsWhatJdbcDefines(JDBCType code, String name, int size, int digits, String expected) {
    MappedType mapped =
        new AnyDatabase()
            .typeOf(new ListedColumn("c", code.getVendorTypeNumber(), name, size, digits, false));

    assertThat(mapped.isLacking() ? null : mapped.type().name()).isEqualTo(expected);
  }
}
