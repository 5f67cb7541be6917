package dev.fixpoint.compare.rows;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/** The values of a type that a constant of any type suggests: itself, and the boundaries by it. */
public final class NearValues {
  private static final int LONGEST = 300;

  private NearValues() {}

  /** The constant itself comes first, if the type has it. */
  public static Array<Object> of(Literal constant, DataType type) {
    Object value = constant.value();
    if (value == null) {
      return Array.empty();
    }
    boolean related =
        constant.type().equals(type)
            || constant.type().isNumeric() == type.isNumeric()
            || constant.type().is(TypeKind.STRING)
            || type.is(TypeKind.STRING);
    Array<Object> same = related ? Array.ofAll(cast(constant, type)) : Array.empty();
    Array<Object> near = same.appendAll(same.flatMap(each -> beside(each, type)));
    return constant.type().isIntegral()
        ? near.appendAll(measuredBy(((Number) value).longValue(), type))
        : near;
  }

  /** The constants in a plan's expressions, and the counts of its limits. */
  public static Array<Literal> constantsOf(LogicalPlan plan) {
    Set<Literal> constants = new LinkedHashSet<>();
    for (LogicalPlan node : PlanTables.nodes(plan)) {
      node.expressions().forEach(root -> root.collect(Literal.class).forEach(constants::add));
      if (node instanceof Limit limit) {
        constants.add(Literal.of(limit.end()));
      }
    }
    return Array.ofAll(constants).reject(Literal::isNull);
  }

  /** The constant as another type; none if it has no such value. */
  public static Option<Object> cast(Literal constant, DataType type) {
    Object value = constant.value();
    if (value == null || constant.type().equals(type)) {
      return Option.of(value);
    }
    try {
      return Casts.conversion(constant.type(), type)
          .flatMap(conversion -> Option.of(conversion.converter().convert(value)));
    } catch (SqlException outOfRange) {
      return Option.none();
    }
  }

  /** The values one unit below and above a number, date or time, where the type has them. */
  public static Array<Object> neighbors(Object value, DataType type) {
    return Array.of(-1, 1).flatMap(step -> new NumberLine(type).step(value, step));
  }

  private static Array<Object> beside(Object value, DataType type) {
    NumberLine line = new NumberLine(type);
    Array<Object> steps = neighbors(value, type);
    if (value instanceof String text) {
      return texts(text);
    } else if (value instanceof LocalDate date) {
      return steps.appendAll(calendarEnds(date));
    } else if (type.is(TypeKind.TIMESTAMP) || type.is(TypeKind.TIMESTAMP_NTZ)) {
      long day = Duration.ofDays(1).toNanos() / 1_000;
      return steps.appendAll(
          Array.of(day / 2, day - 1, day, -day).flatMap(step -> line.step(value, step)));
    } else if (value instanceof Number number && !type.isIntegral() && type.isNumeric()) {
      return steps.appendAll(
          Array.of(-0.5, 0.5, 1.0)
              .flatMap(offset -> cast(Literal.of(number.doubleValue() + offset), type)));
    }
    return steps;
  }

  private static Array<Object> texts(String text) {
    if (text.contains("%") || text.contains("_")) {
      String filled = text.replace('_', 'x');
      return Array.of(filled.replace("%", ""), filled.replace("%", "y"), text.replace("\\", ""));
    }
    String shorter =
        text.isEmpty() ? text : text.substring(0, text.offsetByCodePoints(text.length(), -1));
    return Array.of(
        text + "a",
        "a" + text,
        "ab" + text,
        text + " ",
        shorter,
        text.toUpperCase(Locale.ROOT),
        text.toLowerCase(Locale.ROOT));
  }

  private static Array<Object> calendarEnds(LocalDate date) {
    if (date.getYear() < 2 || date.getYear() > 9_998) {
      return Array.empty();
    }
    LocalDate month = date.withDayOfMonth(1);
    return Array.of(
        month,
        month.minusDays(1),
        month.plusMonths(1).minusDays(1),
        date.withMonth(12).withDayOfMonth(31));
  }

  /** A whole number may be a year, or the length of a string or an array. */
  private static Array<Object> measuredBy(long number, DataType type) {
    if (type.is(TypeKind.DATE) || type.is(TypeKind.TIMESTAMP) || type.is(TypeKind.TIMESTAMP_NTZ)) {
      return number < 1_000 || number > 9_998
          ? Array.empty()
          : Array.of(LocalDate.of((int) number, 1, 1), LocalDate.of((int) number + 1, 1, 1))
              .flatMap(day -> cast(new Literal(day, DataTypes.DATE), type))
              .flatMap(start -> new NumberLine(type).step(start, -1).toArray().append(start));
    }
    Array<Integer> lengths =
        number < 2 || number > LONGEST ? Array.empty() : Array.of((int) number, (int) number + 1);
    if (type instanceof ArrayType array) {
      return TypeValues.of(array.element())
          .common()
          .take(1)
          .flatMap(element -> lengths.map(length -> Collections.nCopies(length, element)));
    }
    return type.is(TypeKind.STRING)
        ? lengths.map(length -> "abcdefghij".repeat(length / 10 + 1).substring(0, length))
        : Array.empty();
  }
}
