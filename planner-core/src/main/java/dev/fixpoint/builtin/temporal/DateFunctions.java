package dev.fixpoint.builtin.temporal;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.datetime.Dates;
import dev.fixpoint.value.datetime.Truncation;
import io.vavr.collection.Array;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;

/** Functions that make dates and compute with them. */
public final class DateFunctions {
  private DateFunctions() {}

  public static Array<SqlFunction> functions() {
    TypeFamily days = DateTimeArithmetic.DAYS.casting(INT, TypeKind.NULL, TypeKind.STRING);
    return Array.of(
        named("make_date")
            .strict()
            .overload(
                INT,
                INT,
                INT,
                DATE,
                (Integer year, Integer month, Integer day) -> Dates.of(year, month, day)),
        named("date_add", "dateadd")
            .strict()
            .overload(
                DATE,
                days,
                DATE,
                (LocalDate date, Number count) -> Dates.plusDays(date, count.longValue())),
        named("date_sub")
            .strict()
            .overload(
                DATE,
                days,
                DATE,
                (LocalDate date, Number count) -> Dates.plusDays(date, -count.longValue())),
        named("add_months")
            .strict()
            .overload(
                DATE,
                INT,
                DATE,
                (LocalDate date, Integer months) -> Dates.plusMonths(date, months)),
        named("datediff", "date_diff")
            .strict()
            .overload(
                DATE, DATE, INT, (LocalDate end, LocalDate start) -> Dates.daysBetween(start, end)),
        named("last_day")
            .strict()
            .overload(
                DATE,
                DATE,
                (LocalDate date) -> Dates.adjust(date, TemporalAdjusters.lastDayOfMonth())),
        named("next_day").strict().overload(DATE, STRING, DATE, Dates::next),
        named("trunc")
            .propagatesNull()
            .overload(
                DATE, STRING, DATE, (LocalDate date, String period) -> Truncation.of(date, period)),
        total("unix_date")
            .overload(exactly(DATE), INT, (LocalDate date) -> (int) date.toEpochDay()),
        total("date_from_unix_date")
            .overload(INT, DATE, (Integer count) -> LocalDate.ofEpochDay(count)));
  }
}
