package dev.fixpoint.compare.proof;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.compare.logic.Symbol;
import dev.fixpoint.compare.logic.Term;
import dev.fixpoint.compare.logic.TermFactory;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts SQL's values and calls on the number line that {@link Term} describes. */
final class ValueTerms {
  private final TermFactory terms;

  ValueTerms(TermFactory terms) {
    this.terms = terms;
  }

  static boolean isExact(DataType type) {
    return type.isIntegral() || type.is(TypeKind.DECIMAL);
  }

  static int scaleOf(DataType exact) {
    return exact instanceof DecimalType decimal ? decimal.scale() : 0;
  }

  Term constant(@Nullable Object value, DataType type) {
    if (value == null) {
      return terms.nullValue();
    } else if (isExact(type)) {
      return value instanceof BigDecimal decimal
          ? terms.number(decimal)
          : terms.number(((Number) value).longValue());
    } else if (type.is(TypeKind.BOOLEAN)) {
      return terms.number((Boolean) value ? 1 : 0);
    }
    return type.is(TypeKind.DATE)
        ? terms.number(((LocalDate) value).toEpochDay())
        : terms.literal(new Literal(value, type));
  }

  /** The value of an expression that reads no row; none if it has none, or fails. */
  Option<Term> folded(Expression expression) {
    try {
      return Option.when(
          expression.isFoldable(), () -> constant(expression.constantValue(), expression.type()));
    } catch (SqlException fails) {
      return Option.none();
    }
  }

  /**
   * What a comparison or a grouping sees of a value. It is the value itself, but for the types in
   * which two that differ can be equal, as 0.0 and -0.0 are.
   */
  Term comparable(Term value, DataType type) {
    if (type.equalMeansIdentical()) {
      return value;
    }
    Symbol normalized = new Symbol(List.of("normalized", type), type, false);
    terms.define(
        normalized,
        arguments ->
            Option.when(type.isFloatingPoint(), arguments.head())
                .flatMap(argument -> literalOf(argument, type))
                .map(literal -> constant(withoutSignedZero(literal.value()), type)));
    Term bare = terms.whereNotNull(value);
    return bare.label().equals(normalized)
        ? value
        : nullIfAnyNull(Array.of(value), arguments -> terms.apply(normalized, arguments));
  }

  private static @Nullable Object withoutSignedZero(@Nullable Object value) {
    if (value instanceof Double number) {
      return number + 0.0;
    }
    return value instanceof Float number ? Float.valueOf(number + 0f) : value;
  }

  /** NULL if an argument is, and otherwise what the body makes of them. */
  Term nullIfAnyNull(Array<Term> arguments, Function<Array<Term>, Term> body) {
    Term hasValues = terms.noneIsNull(arguments);
    return terms.isFalse(hasValues)
        ? terms.nullValue()
        : terms.choose(
            hasValues, body.apply(arguments.map(terms::whereNotNull)), terms.nullValue());
  }

  /**
   * An expression as an uninterpreted function of its children, which is computed for constants.
   *
   * @param name what, beside the children and the types, decides its value
   */
  Term call(Object name, Expression model, NullBehavior nulls, Array<Term> arguments) {
    Array<DataType> types = model.children().map(Expression::type);
    boolean isNullable =
        nulls != NullBehavior.IFF_NULL_ARGUMENT && nulls != NullBehavior.NEVER_NULL;
    Symbol symbol = new Symbol(List.of(name, types), model.type(), isNullable);
    terms.define(symbol, constants -> evaluate(model, constants.zipWith(types, this::literalOf)));
    if (nulls.propagatesNull()) {
      return nullIfAnyNull(arguments, values -> terms.apply(symbol, values));
    }
    return terms.apply(symbol, arguments);
  }

  private Option<Term> evaluate(Expression model, Array<Option<Literal>> arguments) {
    try {
      return arguments.forAll(Option::isDefined)
          ? Option.some(model.withChildren(arguments.map(Option::get)))
              .filter(call -> call.type().equals(model.type()))
              .flatMap(this::folded)
          : Option.none();
    } catch (SqlException refused) {
      return Option.none();
    }
  }

  /** None if the type has no such value. */
  private Option<Literal> literalOf(Term constant, DataType type) {
    if (!(constant.label() instanceof BigDecimal number)) {
      return constant.label() instanceof Literal literal
          ? Option.when(literal.type().equals(type), literal)
          : Option.some(Literal.nullOf(type));
    }
    Object value = null;
    if (type.is(TypeKind.BOOLEAN)) {
      value = number.signum() != 0;
    } else if (type.is(TypeKind.DATE)) {
      value = LocalDate.ofEpochDay(number.intValue());
    } else if (isExact(type)
        && number.precision() + Math.abs(number.scale()) <= DecimalType.MAX_PRECISION) {
      value = Casts.tryCast(Literal.of(number), type).constantValue();
    }
    return Option.when(constant(value, type).equals(constant), new Literal(value, type));
  }
}
