package dev.fixpoint.optimizer.expression;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Compares a date or timestamp with a range, rather than its year or its truncation with a
 * constant, so that an index, a partition or a histogram can serve the comparison.
 *
 * <pre>
 * year(d) = 2024                             →  d &gt;= DATE '2024-01-01' AND d &lt; DATE '2025-01-01'
 * date_trunc('month', t) &gt; '2024-03-15'      →  t &gt;= TIMESTAMP '2024-04-01 00:00:00'
 * </pre>
 *
 * These functions never decrease, so the values with one result form a range. A function that
 * depends on a time zone other than UTC is left alone.
 */
public final class UnwrapTruncationInComparison extends ExpressionRule<Call> {
  private static final List<TemporalAmount> UNITS =
      List.of(
          Duration.ofSeconds(1),
          Duration.ofMinutes(1),
          Duration.ofHours(1),
          Period.ofDays(1),
          Period.ofWeeks(1),
          Period.ofMonths(1),
          Period.ofMonths(3),
          Period.ofYears(1));

  /**
   * The values from a start up to before an end, which all have one result.
   *
   * @param isMet whether that result is the constant; otherwise it is the greatest one below it
   */
  private record Bucket(Expression value, Literal start, Literal end, boolean isMet) {}

  public UnwrapTruncationInComparison() {
    super(Call.class);
  }

  @Override
  public boolean takes(Operator operator) {
    return operator.isComparison();
  }

  @Override
  public Expression apply(Call comparison, RuleContext context) {
    if (!comparison.operator().isComparison()
        || !(comparison.argument(0) instanceof Call function)
        || !(comparison.argument(1) instanceof Literal constant)
        || constant.isNull()) {
      return comparison;
    }
    Bucket bucket =
        function.isBuiltin("year")
            ? year(function.argument(0), constant)
            : function.isBuiltin("date_trunc")
                ? truncation(function, 1, constant)
                : function.isBuiltin("trunc") ? truncation(function, 0, constant) : null;
    return bucket == null ? comparison : unwrap(comparison, bucket);
  }

  private static Expression unwrap(Call comparison, Bucket bucket) {
    Expression value = bucket.value();
    Literal firstNotBelow = bucket.isMet() ? bucket.start() : bucket.end();
    // An equality names the value twice, so that must be cheap and deterministic.
    boolean isPlain =
        value instanceof Column || (value instanceof Cast cast && cast.child() instanceof Column);
    return switch (comparison.operator()) {
      case LESS -> Expressions.compare(Operator.LESS, value, firstNotBelow);
      case GREATER_OR_EQUAL -> Expressions.compare(Operator.GREATER_OR_EQUAL, value, firstNotBelow);
      case LESS_OR_EQUAL -> Expressions.compare(Operator.LESS, value, bucket.end());
      case GREATER -> Expressions.compare(Operator.GREATER_OR_EQUAL, value, bucket.end());
      default ->
          isPlain
              ? And.of(
                  Expressions.compare(Operator.GREATER_OR_EQUAL, value, firstNotBelow),
                  Expressions.compare(Operator.LESS, value, bucket.end()))
              : comparison;
    };
  }

  private static @Nullable Bucket year(Expression date, Literal constant) {
    if (!date.type().is(TypeKind.DATE)
        || !(constant.value() instanceof Integer year)
        || year < 1
        || year > 9998) {
      return null;
    }
    return new Bucket(
        date,
        new Literal(LocalDate.of(year, 1, 1), date.type()),
        new Literal(LocalDate.of(year + 1, 1, 1), date.type()),
        true);
  }

  /**
   * The function itself tells where the bucket starts and ends, whichever spelling its unit has.
   */
  private static @Nullable Bucket truncation(Call function, int position, Literal constant) {
    Expression value = function.argument(position);
    if (!(function.argument(1 - position) instanceof Literal)
        || !value.type().equals(constant.type())
        || !Days.isOrdinary(clockOf(constant).toLocalDate().minusYears(1))) {
      return null;
    }
    UnaryOperator<Literal> truncate =
        literal ->
            new Literal(
                function
                    .withArguments(function.arguments().update(position, literal))
                    .constantValue(),
                literal.type());
    Literal start = truncate.apply(constant);
    for (int i = 0; !start.isNull() && i < UNITS.size(); i++) {
      LocalDateTime next = clockOf(start).plus(UNITS.get(i));
      Literal end = literalOf(next, value.type());
      if (Days.isOrdinary(next.toLocalDate())
          && !end.equals(start)
          && truncate.apply(end).equals(end)
          && truncate.apply(literalOf(next.minusNanos(1000), value.type())).equals(start)) {
        return new Bucket(value, start, end, start.equals(constant));
      }
    }
    return null;
  }

  private static LocalDateTime clockOf(Literal literal) {
    return literal.value() instanceof LocalDate day
        ? day.atStartOfDay()
        : Days.clockOf(requireNonNull(literal.value()));
  }

  private static Literal literalOf(LocalDateTime clock, DataType type) {
    return new Literal(
        type.is(TypeKind.DATE)
            ? clock.toLocalDate()
            : type.is(TypeKind.TIMESTAMP) ? clock.toInstant(ZoneOffset.UTC) : clock,
        type);
  }
}
