package dev.fixpoint.testkit.generate;

import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * What plans should hold far more often than usual, because a rule looks for it.
 *
 * @param words names of functions, operators, classes and types, in lower case
 */
record Favourites(Set<String> words, Array<Literal> constants, CallShapes calls) {
  static final Favourites NONE = new Favourites(Set.of(), Array.empty(), CallShapes.NONE);

  private static final int LONGEST_CONSTANT = 24;
  private static final int LARGEST_SIZE = 130;

  static Favourites of(Array<Object> hints, CallShapes known) {
    Set<String> words =
        new HashSet<>(
            hints
                .flatMap(Favourites::wordsOf)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toJavaList());
    return new Favourites(
        words,
        hints.flatMap(Favourites::constantOf).distinct(),
        new CallShapes(known.all().filter(shape -> shape.words().exists(words::contains))));
  }

  boolean has(Class<?> kind) {
    return !words.isEmpty() && words.contains(kind.getSimpleName().toLowerCase(Locale.ROOT));
  }

  /** Whether the type is named, or a favourite function takes it and few others. */
  boolean has(DataType type) {
    return has(type.getClass())
        || words.contains(type.kind().name().toLowerCase(Locale.ROOT))
        || calls
            .all()
            .groupBy(CallShape::function)
            .values()
            .map(Favourites::mainParameters)
            .exists(
                families -> families.size() <= 3 && families.contains(ShapeFinder.family(type)));
  }

  /** The favourite whole numbers that can be a count of rows or elements. */
  Array<Integer> sizes() {
    return constants
        .flatMap(
            constant ->
                Option.of(constant.value())
                    .filter(Integer.class::isInstance)
                    .map(Integer.class::cast))
        .filter(size -> size > 3 && size <= LARGEST_SIZE);
  }

  private static Array<Object> mainParameters(Array<CallShape> shapes) {
    return shapes
        .flatMap(shape -> shape.parameters().find(slot -> slot.constants().isEmpty()))
        .map(slot -> ShapeFinder.family(slot.type()))
        .distinct();
  }

  private static Array<String> wordsOf(Object hint) {
    if (hint instanceof Class<?> kind) {
      return Array.of(kind.getSimpleName());
    } else if (hint instanceof DataType type) {
      return Array.of(type.kind().name());
    } else if (hint instanceof SqlFunction function) {
      return Array.of(function.name());
    }
    return Array.of(hint.toString());
  }

  private static Option<Literal> constantOf(Object hint) {
    if (hint instanceof Integer || hint instanceof Long) {
      long number = ((Number) hint).longValue();
      return Option.some(number == (int) number ? Literal.of((int) number) : Literal.of(number));
    } else if (hint instanceof Number number) {
      return Option.some(Literal.of(number.doubleValue()));
    }
    return hint instanceof String text && text.length() <= LONGEST_CONSTANT
        ? Option.some(Literal.of(text))
        : Option.none();
  }
}
