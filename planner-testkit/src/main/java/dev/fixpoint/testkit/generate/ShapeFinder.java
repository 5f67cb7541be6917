package dev.fixpoint.testkit.generate;

import dev.fixpoint.compare.rows.NearValues;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.support.WorkBudget;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Finds how a function can be called, by trying it. Its signatures suggest types; binding shows
 * which it takes and where it needs a constant; evaluating shows which constants are of use.
 */
final class ShapeFinder {
  private static final int MOST_COMBINATIONS = 24;
  private static final int MOST_PARAMETERS = 6;
  private static final long LITTLE_WORK = 5_000;

  /** Units, formats and the like, for a parameter that takes no ordinary string. */
  private static final Array<Literal> KEYWORDS =
      Array.of(
              "year",
              "quarter",
              "month",
              "week",
              "day",
              "hour",
              "minute",
              "second",
              "MO",
              "UTC",
              "+01:00",
              "America/Los_Angeles",
              "yyyy-MM-dd",
              "yyyy",
              "utf-8",
              "hex",
              "999",
              "$.a",
              "2020-01-01")
          .map(Literal::of);

  private static final Array<Literal> EXTREMES =
      Array.of("100000", "-100000", "9999-01-01", "0001-01-01").map(Literal::of);

  private final SqlFunction function;
  private final Vocabulary vocabulary;

  private ShapeFinder(SqlFunction function, Vocabulary vocabulary) {
    this.function = function;
    this.vocabulary = vocabulary;
  }

  /** The deterministic scalar and aggregate calls, without lambdas. */
  static Array<CallShape> shapesOf(SqlFunction function, Vocabulary vocabulary) {
    ShapeFinder finder = new ShapeFinder(function, vocabulary);
    return function.signatures().flatMap(finder::typeLists).distinct().flatMap(finder::shape);
  }

  /** For {@code round(numeric[, int])}: each numeric type, alone and with an int. */
  private Array<Array<DataType>> typeLists(String signature) {
    String list = signature.substring(signature.indexOf('(') + 1).replaceAll("<.*?>|\\(.*?\\)", "");
    Array<String> parameters =
        Array.of(list.split(",", -1)).filter(part -> part.matches(".*\\w.*"));
    int required =
        Array.of(list.split("\\[", -1)[0].split(",", -1)).count(part -> part.matches(".*\\w.*"));
    if (list.contains("...")) {
      parameters = parameters.append(parameters.last());
    }
    Array<Array<DataType>> options = parameters.take(MOST_PARAMETERS).map(this::typesFor);
    return Array.rangeClosed(Math.max(required, 1), options.size())
        .flatMap(count -> combinations(options.take(count)));
  }

  private Array<DataType> typesFor(String description) {
    Set<String> words =
        new HashSet<>(Arrays.asList(description.toLowerCase(Locale.ROOT).split("\\W+", -1)));
    if (words.contains("lambda")) {
      return Array.empty();
    }
    Array<DataType> all = vocabulary.domains().map(Domain::type).appendAll(Domain.MAPS);
    Array<DataType> named =
        all.filter(
            type ->
                words.contains(type.name().split("\\W", -1)[0])
                    || (words.contains("timestamp") && type.is(TypeKind.TIMESTAMP_NTZ))
                    || (words.contains("numeric") && type.isNumeric())
                    || (words.contains("integral") && type.isIntegral()));
    return (named.isEmpty() ? all : named)
        .sortBy(type -> -vocabulary.weightOf(type))
        .distinctBy(ShapeFinder::family);
  }

  /**
   * One type of each family is tried, since a call on any other of it is made by the same shape.
   */
  static Object family(DataType type) {
    return type.is(TypeKind.DECIMAL) ? TypeKind.DECIMAL : type;
  }

  /**
   * All of them if they are few; else the first's types, with the same or a usual type after it.
   */
  private static Array<Array<DataType>> combinations(Array<Array<DataType>> options) {
    if (options.map(Array::size).product().longValue() <= MOST_COMBINATIONS) {
      return options.foldLeft(
          Array.of(Array.empty()),
          (lists, types) -> lists.flatMap(list -> types.map(list::append)));
    }
    return options
        .head()
        .flatMap(
            first ->
                Array.of(first, DataTypes.INT, DataTypes.STRING)
                    .map(
                        other ->
                            options
                                .tail()
                                .map(types -> types.contains(other) ? other : types.head())
                                .prepend(first)));
  }

  private Option<CallShape> shape(Array<DataType> types) {
    Array<Expression> arguments = types.map(type -> commonConstants(type).head());
    List<CallShape.Slot> slots =
        types.map(type -> new CallShape.Slot(type, Array.<Literal>empty())).toJavaList();
    for (int i = 0; i < types.size() && !hasValue(arguments); i++) {
      Array<Literal> keywords =
          types.get(i).is(TypeKind.STRING) ? useful(arguments, i, KEYWORDS) : Array.empty();
      if (!keywords.isEmpty()) {
        slots.set(i, new CallShape.Slot(types.get(i), keywords));
        arguments = arguments.update(i, keywords.head());
      }
    }
    if (!hasValue(arguments)) {
      return Option.none();
    }
    Array<Expression> example = arguments;
    for (int i = 0; i < types.size(); i++) {
      Column column = new Column(i, "x", types.get(i));
      if (!slots.get(i).constants().isEmpty()) {
        continue;
      }
      if (CallShape.bind(function, example.update(i, column)).isEmpty()
          || canExplode(arguments, i)) {
        slots.set(
            i,
            new CallShape.Slot(types.get(i), useful(arguments, i, commonConstants(types.get(i)))));
      } else {
        example = example.update(i, column);
      }
    }
    return CallShape.bind(function, example)
        .filter(this::isUsable)
        .map(call -> new CallShape(function, Array.ofAll(slots), call));
  }

  /** Not a call that takes its arguments only by casting them to what another shape has. */
  private boolean isUsable(Expression call) {
    return call.contains(Trait.COLUMN)
        && !vocabulary.valuesOf(call.type()).common().isEmpty()
        && !call.children()
            .exists(
                argument ->
                    argument instanceof Cast cast
                        && cast.child() instanceof Column
                        && !(cast.type().is(TypeKind.DECIMAL)
                            && cast.child().type().is(TypeKind.DECIMAL))
                        && !(call.children().size() == 1
                            && cast.type().isNumeric()
                            && cast.child().type().isNumeric())
                        && !cast.child().type().is(TypeKind.TIMESTAMP));
  }

  private Array<Literal> commonConstants(DataType type) {
    return vocabulary.valuesOf(type).common().map(value -> new Literal(value, type));
  }

  private Array<Literal> useful(
      Array<Expression> arguments, int position, Array<Literal> candidates) {
    return candidates.filter(candidate -> hasValue(arguments.update(position, candidate)));
  }

  private boolean hasValue(Array<Expression> arguments) {
    return CallShape.bind(function, arguments)
        .exists(call -> call instanceof AggregateCall || effectOf(call) == Effect.VALUE);
  }

  /** Whether an argument sets the size of the result, as in {@code repeat} and {@code sequence}. */
  private boolean canExplode(Array<Expression> arguments, int position) {
    DataType type = arguments.get(position).type();
    return !type.is(TypeKind.STRING)
        && EXTREMES
            .flatMap(extreme -> NearValues.of(extreme, type).take(1))
            .flatMap(
                value ->
                    CallShape.bind(function, arguments.update(position, new Literal(value, type))))
            .exists(call -> effectOf(call) == Effect.TOO_LARGE);
  }

  private enum Effect {
    VALUE,
    NOTHING,
    TOO_LARGE
  }

  private static Effect effectOf(Expression call) {
    try {
      return call.isFoldable()
              && call.evaluate(new Environment(WorkBudget.forConstant(LITTLE_WORK, Deadline.NONE)))
                  != null
          ? Effect.VALUE
          : Effect.NOTHING;
    } catch (SqlException e) {
      return e.errorClass().equals("LIMIT_EXCEEDED") ? Effect.TOO_LARGE : Effect.NOTHING;
    }
  }
}
