package dev.fixpoint.testkit.generate;

import dev.fixpoint.compare.rows.NearValues;
import dev.fixpoint.compare.rows.TypeValues;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Generates the constants of a plan, and its counts of rows and elements. */
final class Constants {
  private static final int FAVOURITE_PERCENT = 45;
  private static final int ROUND_NUMBER_PERCENT = 10;

  /** What queries compare with and pass as lengths: small counts, units of time, years. */
  private static final Array<Literal> ROUND_NUMBERS =
      Array.of(4, 5, 7, 10, 12, 24, 30, 100, 2019, 2020, 2021).map(Literal::of);

  private Constants() {}

  /** A value that is not NULL, unless no other is known for the type. */
  static Literal of(DataType type, int edgePercent, Vocabulary vocabulary, Dice dice) {
    Array<Literal> favourites = vocabulary.favourites().constants();
    Array<Literal> suggested = Array.empty();
    if (!favourites.isEmpty() && dice.percent(FAVOURITE_PERCENT)) {
      suggested =
          favourites.filter(
              constant ->
                  constant.type().isNumeric() ? type.isNumeric() : constant.type().equals(type));
    } else if (type.isNumeric() && dice.percent(ROUND_NUMBER_PERCENT)) {
      suggested = ROUND_NUMBERS;
    }
    Array<Object> near =
        suggested.isEmpty() ? Array.empty() : NearValues.of(dice.pick(suggested), type);
    if (!near.isEmpty()) {
      return new Literal(dice.percent(70) ? near.head() : dice.pick(near), type);
    }
    TypeValues values = vocabulary.valuesOf(type);
    return values.common().isEmpty()
        ? Literal.nullOf(type)
        : new Literal(
            dice.pick(dice.percent(edgePercent) ? values.edges() : values.common()), type);
  }

  /** What an expression gives for some values of its columns; none if it fails or is not scalar. */
  static Option<Literal> valueOf(Expression expression, Vocabulary vocabulary, Dice dice) {
    Expression closed =
        expression.transformUp(
            Trait.COLUMN,
            part -> part instanceof Column ? of(part.type(), 25, vocabulary, dice) : part);
    try {
      return Option.when(
          closed.isFoldable(), () -> new Literal(closed.constantValue(), closed.type()));
    } catch (SqlException failed) {
      return Option.none();
    }
  }

  /** The usual size; now and then a large one, or one that a rule asks about. */
  static int size(int usual, Vocabulary vocabulary, Dice dice) {
    Array<Integer> favourites = vocabulary.favourites().sizes();
    if (!favourites.isEmpty() && dice.percent(FAVOURITE_PERCENT)) {
      return dice.pick(favourites) + dice.below(2);
    }
    return dice.percent(6) ? dice.oneOf(5, 10, 10, 12, 20, 40) : usual;
  }
}
