package dev.fixpoint.scan;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.catalog.FieldPath;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the values for which a condition is true, or is false; neither holds where it is NULL. */
final class RangeDerivation {
  /**
   * The rows in which each path has one of its values.
   *
   * @param isEmpty whether there are none, whatever the sets say
   * @param isExact whether the condition has the wanted outcome in all of those rows
   */
  record Box(Map<FieldPath, ValueSet> sets, boolean isEmpty, boolean isExact) {
    static final Box UNKNOWN = new Box(Map.of(), false, false);
    static final Box ALL = new Box(Map.of(), false, true);
    static final Box NONE = new Box(Map.of(), true, true);

    static Box of(FieldPath path, ValueSet set) {
      return set.isEmpty() ? NONE : new Box(Map.of(path, set), false, true);
    }

    static Box intersection(Array<Box> boxes) {
      Map<FieldPath, ValueSet> sets = new LinkedHashMap<>();
      byPath(boxes)
          .forEach(
              (path, all) ->
                  sets.put(path, ValueSet.intersection(all.get(0).type(), Array.ofAll(all))));
      return boxes.exists(Box::isEmpty) || sets.values().stream().anyMatch(ValueSet::isEmpty)
          ? NONE
          : new Box(sets, false, boxes.forAll(Box::isExact));
    }

    /** The smallest box around several. It is their union only if they restrict one path. */
    static Box around(Array<Box> alternatives) {
      Array<Box> boxes = alternatives.reject(Box::isEmpty);
      if (boxes.size() <= 1) {
        return boxes.headOption().getOrElse(NONE);
      }
      Map<FieldPath, List<ValueSet>> byPath = byPath(boxes);
      Map<FieldPath, ValueSet> sets = new LinkedHashMap<>();
      byPath.forEach(
          (path, all) -> {
            if (all.size() == boxes.size()) {
              sets.put(path, ValueSet.union(all.get(0).type(), Array.ofAll(all)));
            }
          });
      return new Box(sets, false, byPath.size() <= 1 && boxes.forAll(Box::isExact));
    }

    private static Map<FieldPath, List<ValueSet>> byPath(Array<Box> boxes) {
      Map<FieldPath, List<ValueSet>> byPath = new LinkedHashMap<>();
      for (Box box : boxes) {
        box.sets.forEach(
            (path, set) -> byPath.computeIfAbsent(path, key -> new ArrayList<>()).add(set));
      }
      return byPath;
    }
  }

  private final @Nullable Instant now;

  RangeDerivation(@Nullable Instant now) {
    this.now = now;
  }

  Box of(Expression condition, boolean outcome) {
    if (DeepStack.isNeededFor(condition.height())) {
      return DeepStack.call(() -> of(condition, outcome));
    }
    if (condition instanceof Connective) {
      Array<Box> parts = condition.children().map(operand -> of(operand, outcome));
      return condition instanceof And == outcome ? Box.intersection(parts) : Box.around(parts);
    }
    if (condition.is(Operator.NOT)) {
      return of(condition.children().head(), !outcome);
    }
    Literal constant = constant(condition);
    if (constant != null) {
      return Objects.equals(constant.value(), outcome) ? Box.ALL : Box.NONE;
    }
    Option<FieldPath> flag = FieldPath.readBy(condition);
    if (flag.isDefined()) {
      return Box.of(flag.get(), ValueSet.of(condition.type(), Array.of(outcome)));
    }
    return condition instanceof Call test && !test.arguments().isEmpty()
        ? ofTest(test, outcome)
        : Box.UNKNOWN;
  }

  private Box ofTest(Call test, boolean outcome) {
    boolean isSymmetric = test.operator().isComparison() || test.is(Operator.NULL_SAFE_EQUAL);
    boolean isMirrored = isSymmetric && FieldPath.readBy(test.argument(0)).isEmpty();
    Array<Expression> operands = isMirrored ? test.arguments().reverse() : test.arguments();
    FieldPath path = FieldPath.readBy(operands.head()).getOrNull();
    DataType type = operands.head().type();
    List<Literal> constants = new ArrayList<>();
    for (Expression operand : path == null ? Array.<Expression>empty() : operands.tail()) {
      Literal constant = constant(operand);
      if (constant == null || !constant.type().equals(type) || !type.isOrderable()) {
        return Box.UNKNOWN;
      }
      constants.add(constant);
    }
    Operator operator = isMirrored ? test.operator().mirrored() : test.operator();
    ValueSet passing = path == null ? null : passing(test, operator, type, Array.ofAll(constants));
    if (path == null || passing == null) {
      return Box.UNKNOWN;
    }
    if (outcome) {
      return Box.of(path, passing);
    }
    if (operator == Operator.IS_NULL
        || operator == Operator.IS_NOT_NULL
        || operator == Operator.NULL_SAFE_EQUAL) {
      return Box.of(path, passing.complement());
    }
    // A NULL among the constants makes the test NULL wherever it is not true.
    return constants.stream().anyMatch(Literal::isNull)
        ? Box.NONE
        : Box.of(path, passing.complement().withNull(false));
  }

  /** The values for which a test is true; null if it is of no known kind. */
  private static @Nullable ValueSet passing(
      Call test, Operator operator, DataType type, Array<Literal> constants) {
    Array<Object> values =
        constants.reject(Literal::isNull).map(each -> requireNonNull(each.value()));
    ValueSet none = ValueSet.none(type);
    return switch (operator) {
      case IS_NULL -> none.withNull(true);
      case IS_NOT_NULL -> none.withNull(true).complement();
      case EQUAL, IN -> ValueSet.of(type, values);
      case NULL_SAFE_EQUAL -> ValueSet.of(type, values).withNull(values.isEmpty());
      case LESS, LESS_OR_EQUAL ->
          values.isEmpty()
              ? none
              : ValueSet.between(
                  type,
                  ValueSet.Bound.NONE,
                  new ValueSet.Bound(values.head(), operator == Operator.LESS_OR_EQUAL));
      case GREATER, GREATER_OR_EQUAL ->
          values.isEmpty()
              ? none
              : ValueSet.between(
                  type,
                  new ValueSet.Bound(values.head(), operator == Operator.GREATER_OR_EQUAL),
                  ValueSet.Bound.NONE);
      default ->
          test.isBuiltin("startswith") && values.headOption().getOrNull() instanceof String prefix
              ? startingWith(prefix)
              : null;
    };
  }

  /** From the prefix up to the least string after all that start with it. */
  private static ValueSet startingWith(String prefix) {
    int[] points = prefix.codePoints().toArray();
    int length = points.length;
    while (length > 0 && points[length - 1] == Character.MAX_CODE_POINT) {
      length--;
    }
    if (length > 0) {
      int next = points[length - 1] + 1;
      points[length - 1] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
    }
    return ValueSet.between(
        DataTypes.STRING,
        new ValueSet.Bound(prefix, true),
        length == 0
            ? ValueSet.Bound.NONE
            : new ValueSet.Bound(new String(points, 0, length), false));
  }

  /** The value of an expression that reads no row; null if there is none, or computing it fails. */
  private @Nullable Literal constant(Expression value) {
    if (value instanceof Literal literal) {
      return literal;
    }
    try {
      Expression pinned =
          value.contains(Trait.COLUMN) || now == null
              ? value
              : value.transformUp(Trait.KNOWN_AT_RUN_TIME, this::pin);
      return pinned.isFoldable() ? new Literal(pinned.constantValue(), value.type()) : null;
    } catch (SqlException e) {
      if (!e.isRecoverable()) {
        throw e;
      }
      return null;
    }
  }

  private Expression pin(Expression node) {
    if (!(node instanceof Call clock)
        || !clock.id().isBuiltin()
        || !clock.arguments().forAll(Expression::isFoldable)) {
      return node;
    }
    Environment start =
        new Environment() {
          @Override
          public Instant queryStart() {
            return requireNonNull(now).truncatedTo(ChronoUnit.MICROS);
          }
        };
    return clock.isFoldable() || !clock.isDeterministic()
        ? node
        : new Literal(clock.evaluate(start), clock.type());
  }
}
