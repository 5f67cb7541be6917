package dev.fixpoint.type;

/** The families of types, each with the Java class of its values. */
public enum TypeKind {
  /** The type of a bare NULL; it has no other value. */
  NULL,
  /** {@link Boolean}. */
  BOOLEAN,
  /** {@link Byte}. */
  TINYINT,
  /** {@link Short}. */
  SMALLINT,
  /** {@link Integer}. */
  INT,
  /** {@link Long}. */
  BIGINT,
  /** {@link Float}. */
  FLOAT,
  /** {@link Double}. */
  DOUBLE,
  /** {@link java.math.BigDecimal}, at the type's scale. */
  DECIMAL,
  /** {@link String}; CHAR and VARCHAR are of this kind too. */
  STRING,
  /** {@code byte[]}, never changed once made. */
  BINARY,
  /** {@link java.time.LocalDate}. */
  DATE,
  /** {@link java.time.LocalTime}. */
  TIME,
  /** {@link java.time.Instant}, to the microsecond. */
  TIMESTAMP,
  /** {@link java.time.LocalDateTime}, to the microsecond. */
  TIMESTAMP_NTZ,
  /** {@link Integer}: months. */
  YEAR_MONTH_INTERVAL,
  /** {@link Long}: microseconds. */
  DAY_TIME_INTERVAL,
  /** {@link CalendarInterval}. */
  CALENDAR_INTERVAL,
  /** {@link java.util.List} of the elements. */
  ARRAY,
  /** {@link MapValue}. */
  MAP,
  /** {@link java.util.List} of the fields' values. */
  STRUCT,
  /** {@link Variant}. */
  VARIANT,
  /** Whatever the {@link UserType} says. */
  USER,
  /** A catalog's type that Fixpoint lacks; a query that uses such a column is refused. */
  UNSUPPORTED,
  /** The type of an expression that failed analysis; it silences the faults that would follow. */
  ERROR
}
