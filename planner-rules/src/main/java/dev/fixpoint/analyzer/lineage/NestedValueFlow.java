package dev.fixpoint.analyzer.lineage;

import static dev.fixpoint.analysis.LineageInput.Role.CONDITIONAL;
import static dev.fixpoint.analysis.LineageInput.Role.TRANSFORMATION;
import static dev.fixpoint.analyzer.lineage.ValuePart.Kind.ELEMENT;
import static dev.fixpoint.analyzer.lineage.ValuePart.Kind.FIELD;
import static dev.fixpoint.analyzer.lineage.ValuePart.Kind.MAP_KEY;
import static dev.fixpoint.analyzer.lineage.ValuePart.Kind.MAP_VALUE;
import static dev.fixpoint.analyzer.lineage.ValuePart.Kind.SIZE;

import dev.fixpoint.analysis.LineageInput.Role;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.MapType;
import io.vavr.collection.Array;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows a part of a value through the built-in functions that build, take apart or rearrange
 * structs, arrays and maps. Field {@code a} of {@code struct(x AS a, y AS b)} needs only {@code x}.
 */
final class NestedValueFlow {
  private final WantedPart wanted;
  private final ValuePart part;
  private final Call call;
  private final Consumer<WantedPart> next;

  NestedValueFlow(WantedPart wanted, Call call, Consumer<WantedPart> next) {
    this.wanted = wanted;
    this.part = wanted.part();
    this.call = call;
    this.next = next;
  }

  /** Returns false, having asked for nothing, if the part depends on all of every argument. */
  boolean follow() {
    switch (call.operator()) {
      case STRUCT_FIELD -> take(call.argument(0), part.inside(FIELD, positionAt(1)));
      case ARRAY_ELEMENT, MAP_VALUE -> lookUp(0);
      case MAKE_STRUCT -> {
        return part.startsWith(FIELD) && buildFrom(call.arguments());
      }
      case MAKE_ARRAY -> {
        return part.startsWith(SIZE) || (part.startsWith(ELEMENT) && buildFrom(call.arguments()));
      }
      case MAKE_MAP -> {
        return buildMap();
      }
      default -> {
        String name = BuiltInNames.of(call);
        return takesApart(name) || (!part.isWhole() && rearranges(name));
      }
    }
    return true;
  }

  private boolean takesApart(String function) {
    switch (function) {
      case "get" -> lookUp(0);
      case "element_at", "try_element_at" -> lookUp(1);
      case "size", "cardinality", "array_size" -> use(0, ValuePart.SIZE);
      case "field_of_each" ->
          eachElementIs(ofElement().inside(FIELD, positionAt(1)).inside(ELEMENT));
      case "map_keys" -> eachElementIs(ofElement().inside(MAP_KEY));
      case "map_values" -> eachElementIs(ofElement().inside(MAP_VALUE));
      case "transform" -> {
        if (!part.startsWith(ELEMENT)) {
          use(0, ValuePart.SIZE);
        }
        if (!part.startsWith(SIZE)) {
          enterLambda(ofElement(), TRANSFORMATION);
        }
      }
      case "filter" -> {
        use(0, part.anywhere());
        enterLambda(ValuePart.WHOLE, CONDITIONAL);
      }
      case "exists", "forall" -> {
        use(0, ValuePart.SIZE);
        enterLambda(ValuePart.WHOLE, TRANSFORMATION);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean rearranges(String function) {
    switch (function) {
      case "concat", "array_compact", "reverse", "shuffle", "slice", "map_concat" -> {
        for (Expression argument : call.arguments()) {
          next.accept(
              argument.type().equals(call.type())
                  ? wanted.on(argument, part.anywhere(), TRANSFORMATION)
                  : wanted.on(argument, CONDITIONAL));
        }
      }
      case "array_append", "array_prepend" -> {
        use(0, part.anywhere());
        useIf(ELEMENT, 1, part.rest());
      }
      case "array_repeat" -> {
        useIf(ELEMENT, 0, part.rest());
        useIf(SIZE, 1, ValuePart.WHOLE);
      }
      case "flatten" -> use(0, part.anywhere().inside(ELEMENT));
      case "map_from_arrays" -> {
        useIf(SIZE, 0, part);
        useIf(MAP_KEY, 0, part.rest().inside(ELEMENT));
        useIf(MAP_VALUE, 1, part.rest().inside(ELEMENT));
        if (part.startsWith(MAP_VALUE) && part.selector() != null) {
          next.accept(wanted.on(call.argument(0), CONDITIONAL));
        }
      }
      case "arrays_zip", "map_entries" -> {
        return unzip(function.equals("map_entries"));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** The result is an array of structs, each field of which has a collection of its own. */
  private boolean unzip(boolean isMap) {
    ValuePart entry = ofElement();
    if (!entry.startsWith(FIELD) || !(entry.selector() instanceof Integer position)) {
      return false;
    }
    if (isMap) {
      use(0, entry.rest().inside(position == 0 ? MAP_KEY : MAP_VALUE));
    } else {
      use(position, entry.rest().inside(ELEMENT));
    }
    return true;
  }

  /** The wanted part of each element of the call's result. */
  private ValuePart ofElement() {
    return part.startsWith(ELEMENT) ? part.rest() : ValuePart.WHOLE;
  }

  private void eachElementIs(ValuePart ofArgument) {
    use(0, part.startsWith(SIZE) ? part : ofArgument);
  }

  private void lookUp(int firstPosition) {
    Expression collection = call.argument(0);
    Expression key = call.argument(1);
    if (collection.type() instanceof MapType) {
      take(collection, part.inside(MAP_VALUE, key instanceof Literal ? key : null));
      if (!(key instanceof Literal)) {
        next.accept(wanted.on(collection, ValuePart.WHOLE.inside(MAP_KEY), CONDITIONAL));
      }
    } else {
      Integer position = positionAt(1);
      Integer index =
          position == null || position < firstPosition ? null : position - firstPosition;
      take(collection, part.inside(ELEMENT, index));
    }
    next.accept(wanted.on(key, CONDITIONAL));
  }

  private boolean buildFrom(Array<Expression> members) {
    Array<Expression> chosen =
        part.selector() instanceof Integer position
            ? position < members.size() ? Array.of(members.get(position)) : Array.empty()
            : members;
    chosen.forEach(member -> take(member, part.rest()));
    return true;
  }

  private boolean buildMap() {
    if (!part.startsWith(MAP_KEY) && !part.startsWith(MAP_VALUE)) {
      return part.startsWith(SIZE);
    }
    for (int i = 0; i < call.arguments().size(); i += 2) {
      Expression key = call.argument(i);
      if (part.startsWith(MAP_KEY)) {
        take(key, part.rest());
      } else if (!(part.selector() instanceof Literal sought)) {
        take(call.argument(i + 1), part.rest());
      } else if (!(key instanceof Literal written) || isSameKey(written, sought)) {
        take(call.argument(i + 1), part.rest());
        next.accept(wanted.on(key, CONDITIONAL));
      }
    }
    return true;
  }

  private static boolean isSameKey(Literal written, Literal sought) {
    Object left = written.value();
    Object right = sought.value();
    return !written.type().equals(sought.type())
        || (left != null && right != null && written.type().compare(left, right) == 0);
  }

  private void enterLambda(ValuePart ofBody, Role role) {
    Expression array = call.argument(0);
    next.accept(
        call.argument(1) instanceof Lambda lambda
            ? wanted
                .on(lambda.body(), ofBody, role)
                .within(new WantedPart.LambdaScope(lambda, array, wanted.scope()))
            : wanted.on(call.argument(1), role));
  }

  private @Nullable Integer positionAt(int argument) {
    return call.argument(argument) instanceof Literal literal
            && literal.value() instanceof Number number
            && number.longValue() == number.intValue()
        ? number.intValue()
        : null;
  }

  private void take(Expression operand, ValuePart ofOperand) {
    next.accept(wanted.from(operand, ofOperand));
  }

  private void use(int argument, ValuePart ofArgument) {
    next.accept(wanted.on(call.argument(argument), ofArgument, TRANSFORMATION));
  }

  private void useIf(ValuePart.Kind step, int argument, ValuePart ofArgument) {
    if (part.startsWith(step)) {
      use(argument, ofArgument);
    }
  }
}
