package dev.fixpoint.builtin.temporal;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.ScalarFunction;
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
    return Array.of(
        named("make_date")
            .overload(
                takes(INT, INT, INT),
                Variants.nullUnlessAnsi(
                    DATE,
                    values -> Dates.of(values.intValue(0), values.intValue(1), values.intValue(2)),
                    "DATETIME_FIELD_OUT_OF_BOUNDS")),
        moving(named("date_add", "dateadd"), 1),
        moving(named("date_sub"), -1),
        named("add_months")
            .strict()
            .overload(
                DATE,
                INT,
                DATE,
                (LocalDate date, Integer months) -> Dates.plusMonths(date, months)),
        named("datediff", "date_diff")
            .strict()
            .dependingOn(Variants::byAnsi)
            .overload(takes(DATE, DATE), INT, DateFunctions::daysBetween),
        named("last_day")
            .strict()
            .overload(
                DATE,
                DATE,
                (LocalDate date) -> Dates.adjust(date, TemporalAdjusters.lastDayOfMonth())),
        named("next_day")
            .overload(
                takes(DATE, STRING),
                Variants.nullUnlessAnsi(
                    DATE,
                    values -> Dates.next((LocalDate) values.value(0), values.string(1)),
                    "ILLEGAL_DAY_OF_WEEK")),
        named("trunc")
            .propagatesNull()
            .overload(
                DATE, STRING, DATE, (LocalDate date, String period) -> Truncation.of(date, period)),
        total("unix_date")
            .overload(exactly(DATE), INT, (LocalDate date) -> (int) date.toEpochDay()),
        total("date_from_unix_date")
            .overload(INT, DATE, (Integer count) -> LocalDate.ofEpochDay(count)));
  }

  private static SqlFunction moving(ScalarFunction function, int direction) {
    TypeFamily days = DateTimeArithmetic.DAYS.casting(INT, TypeKind.NULL, TypeKind.STRING);
    return function
        .strict()
        .check(DateFunctions::checkTextOfDays)
        .dependingOn(Variants::byAnsi)
        .overload(
            takes(DATE, days), DATE, values -> DateTimeArithmetic.plusDays(values, direction));
  }

  /** With ANSI mode off, a string serves as a number of days only if it is a constant integer. */
  private static void checkTextOfDays(CallSite call) {
    if (!(call.argument(1) instanceof Cast cast
        && cast.mode() == Cast.Mode.IMPLICIT
        && cast.isVariant()
        && cast.child().type().is(TypeKind.STRING))) {
      return;
    }
    if (!cast.isFoldable()) {
      throw call.mismatch("the number of days must be an int");
    }
    if (cast.child().constantValue() != null
        && Casts.tryCast(cast.child(), INT).constantValue() == null) {
      throw new SqlException(
          "SECOND_FUNCTION_ARGUMENT_NOT_INTEGER",
          "the second argument of `" + call.name() + "` must be an integer");
    }
  }

  private static int daysBetween(Arguments values) {
    LocalDate end = (LocalDate) values.value(0);
    LocalDate start = (LocalDate) values.value(1);
    return values.settings().isAnsi()
        ? Dates.daysBetween(start, end)
        : (int) (end.toEpochDay() - start.toEpochDay());
  }
}
