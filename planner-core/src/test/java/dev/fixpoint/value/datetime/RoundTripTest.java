package dev.fixpoint.value.datetime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.IntervalType.Unit;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.constraints.LongRange;

/** Whatever is printed is read back, over the whole range of each type. */
@PropertyDefaults(tries = 300)
class RoundTripTest {
  @Property(seed = "1")
  void date(@ForAll int days) {
    LocalDate date = LocalDate.ofEpochDay(days);

    assertThat(DateTimeParser.date(DateTimePrinter.date(date))).isEqualTo(date);
  }

  @Property(seed = "1")
  void timestamp(@ForAll long micros) {
    Instant timestamp = Micros.toInstant(micros);
    String text = DateTimePrinter.timestamp(timestamp, ZoneOffset.UTC);

    assertThat(Micros.of(timestamp)).isEqualTo(micros);
    assertThat(DateTimeParser.timestamp(text, ZoneOffset.UTC)).isEqualTo(timestamp);
    assertThat(DateTimeParser.timestampNtz(text)).isEqualTo(Micros.toLocal(micros));
  }

  @Property(seed = "1")
  void time(@ForAll @LongRange(max = 86_399_999_999_999L) long nanos) {
    LocalTime time = LocalTime.ofNanoOfDay(nanos);

    assertThat(DateTimeParser.time(DateTimePrinter.time(time))).isEqualTo(time);
  }

  @Property(seed = "1")
  void intervalOfEveryType(@ForAll int months, @ForAll long micros, @ForAll Unit end) {
    for (Unit start : Unit.values()) {
      if (start.compareTo(end) <= 0 && start.isYearMonth() == end.isYearMonth()) {
        IntervalType type = new IntervalType(start, end);
        long count = end.isYearMonth() ? months : micros;
        long value = end == Unit.SECOND ? count : count - count % Intervals.size(end);

        assertThat(IntervalParser.parse(print(value, type), false, type)).isEqualTo(value);
      }
    }
  }

  private static String print(long value, IntervalType type) {
    return type.end().isYearMonth()
        ? IntervalPrinter.yearMonth((int) value, type)
        : IntervalPrinter.dayTime(value, type);
  }

  @Property(seed = "1")
  void calendarInterval(@ForAll int months, @ForAll int days, @ForAll long micros) {
    CalendarInterval interval = new CalendarInterval(months, days, micros);

    assertThat(IntervalParser.calendar(IntervalPrinter.calendar(interval))).isEqualTo(interval);
  }
}
