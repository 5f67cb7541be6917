package dev.fixpoint.cost;

import static java.lang.Math.max;
import static java.lang.Math.min;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The share of rows that pass some conjuncts, from the statistics of their columns. The tests of
 * one column against constants are combined first, so that none counts twice. Different columns are
 * taken to be independent.
 */
final class Selectivity {
  private static final double UNKNOWN_CONDITION = 0.25;
  private static final double PATTERN = 0.1;
  private static final double NULL_OF_EXPRESSION = 0.1;
  private static final int MAX_HEIGHT = 50;

  final double share;
  private final Estimate input;
  private final Map<Integer, Restriction> restrictions = new LinkedHashMap<>(4);
  private boolean hasGuess;

  /** What the conjuncts demand of one value, which is then not NULL. */
  private static final class Restriction {
    final ColumnEstimate value;
    double from = Double.NEGATIVE_INFINITY;
    double to = Double.POSITIVE_INFINITY;
    double @Nullable [] points;

    Restriction(ColumnEstimate value) {
      this.value = value;
    }

    double @Nullable [] points() {
      return points == null || points.length == 1
          ? points
          : Arrays.stream(points).filter(point -> point >= from && point <= to).toArray();
    }

    double share() {
      double[] listed = points();
      if (listed == null) {
        return value.shareWithin(from, to);
      }
      double share = 0;
      for (double point : listed) {
        share += value.shareOf(point);
      }
      return min(share, 1 - value.nulls);
    }
  }

  Selectivity(Array<Expression> conjuncts, Estimate input) {
    this.input = input;
    double product = 1;
    for (Expression conjunct : conjuncts) {
      if (!restricts(conjunct)) {
        hasGuess = true;
        product *= conjunct.height() > MAX_HEIGHT ? UNKNOWN_CONDITION : of(conjunct);
      }
    }
    for (Restriction restriction : restrictions.values()) {
      product *= restriction.share();
    }
    this.share = Chances.clamp(product);
  }

  /** Whether the share was read from the statistics of a single column. */
  boolean isFromOneColumn() {
    return !hasGuess
        && restrictions.size() == 1
        && restrictions.values().iterator().next().value.rest.isCounted()
        && (restrictions.values().iterator().next().points != null
            || restrictions.values().iterator().next().value.rest.range().isKnown());
  }

  /** A column in the rows that pass, which are this share of the input. */
  ColumnEstimate column(Column column, double passing) {
    return column(column, passing, ValueRange.UNKNOWN);
  }

  /** The same, if the column is known to lie within a range in those rows. */
  ColumnEstimate column(Column column, double passing, ValueRange known) {
    ColumnEstimate value = input.column(column);
    Restriction own = restrictions.get(column.id());
    double[] points = own == null ? null : own.points();
    double kept = 1;
    if (own != null && points != null) {
      kept = own.share();
      value = value.among(points, input.rows());
    } else if (own != null || known != ValueRange.UNKNOWN) {
      ValueRange range = own == null ? known : known.within(own.from, own.to);
      kept = value.shareWithin(range.low, range.high);
      value = value.within(range.low, range.high, input.rows());
    }
    return value.thinned(input.rows() * kept, kept <= 0 ? 1 : passing / kept);
  }

  /**
   * The values of a call's arguments after the first; null unless all are literals other than NULL.
   */
  static @Nullable List<Object> constantsOf(Call call) {
    List<Object> constants = new ArrayList<>(call.arguments().size());
    for (int i = 1; i < call.arguments().size(); i++) {
      if (!(call.argument(i) instanceof Literal literal) || literal.value() == null) {
        return null;
      }
      constants.add(literal.value());
    }
    return constants;
  }

  private boolean restricts(Expression conjunct) {
    if (!(conjunct instanceof Call call)
        || !(call.operator().isComparison()
            || call.is(Operator.IN)
            || call.is(Operator.IS_NOT_NULL))) {
      return false;
    }
    Column column = ValueEstimates.columnUnderCasts(call.argument(0));
    List<Object> constants = constantsOf(call);
    boolean isRange = call.operator().isComparison() && !call.is(Operator.EQUAL);
    if (column == null || constants == null || (isRange && !Positions.areOrdered(column.type()))) {
      return false;
    }
    Restriction restriction =
        restrictions.computeIfAbsent(column.id(), id -> new Restriction(input.column(column)));
    double first = constants.isEmpty() ? 0 : Positions.of(constants.get(0));
    switch (call.operator()) {
      case LESS -> restriction.to = min(restriction.to, Math.nextDown(first));
      case LESS_OR_EQUAL -> restriction.to = min(restriction.to, first);
      case GREATER -> restriction.from = max(restriction.from, Math.nextUp(first));
      case GREATER_OR_EQUAL -> restriction.from = max(restriction.from, first);
      case EQUAL -> restriction.points = new double[] {first};
      case IN ->
          restriction.points =
              constants.stream().mapToDouble(Positions::of).sorted().distinct().toArray();
      default -> {}
    }
    return true;
  }

  private double of(Expression condition) {
    if (condition instanceof Literal) {
      return condition.isTrue() ? 1 : 0;
    }
    if (condition instanceof Or or) {
      double none = 1;
      for (Expression alternative : or.operands()) {
        none *= 1 - shareOf(alternative);
      }
      return 1 - none;
    }
    if (condition instanceof Column column) {
      ColumnEstimate truth = input.column(column);
      return truth.listed.size() > 0 ? truth.shareOf(1) : 0.5;
    }
    return condition instanceof Call call ? ofCall(call) : UNKNOWN_CONDITION;
  }

  private double shareOf(Expression condition) {
    return new Selectivity(And.conjuncts(condition), input).share;
  }

  private double ofCall(Call call) {
    return switch (call.operator()) {
      case NOT ->
          (1 - shareOf(call.argument(0)))
              * (call.argument(0).is(Operator.IS_NULL) ? 1 : notNull(call.argument(0)));
      case IS_NULL ->
          call.argument(0) instanceof Column column
              ? input.column(column).nulls
              : NULL_OF_EXPRESSION;
      case IS_NOT_NULL -> 1 - input.value(call.argument(0)).nulls;
      case EQUAL, NULL_SAFE_EQUAL -> equality(call.argument(0), call.argument(1));
      case IN ->
          min(
              1,
              call.arguments()
                  .tail()
                  .map(member -> equality(call.argument(0), member))
                  .sum()
                  .doubleValue());
      case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> ValueRange.UNKNOWN_SHARE;
      case LIKE -> PATTERN;
      default ->
          call.arguments().exists(argument -> argument.type().is(TypeKind.STRING))
              ? PATTERN
              : UNKNOWN_CONDITION;
    };
  }

  private double notNull(Expression test) {
    return test instanceof Call call
            && !call.arguments().isEmpty()
            && call.argument(0) instanceof Column column
        ? 1 - input.column(column).nulls
        : 1;
  }

  private double equality(Expression left, Expression right) {
    return right instanceof Literal literal && literal.value() != null
        ? input.value(left).shareOf(Positions.of(literal.value()))
        : new KeyMatch(input.value(left), input.value(right)).selectivity;
  }
}
