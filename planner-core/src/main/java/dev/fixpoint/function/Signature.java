package dev.fixpoint.function;

import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.type.TypePattern;
import io.vavr.collection.Array;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The parameters of one overload: required ones, then optional ones or one that repeats. */
public final class Signature {
  /** The pattern of a parameter that takes a lambda, or a plain expression as a lambda's body. */
  public static final TypePattern LAMBDA = TypeFamily.of("lambda", TypeFamily.ANY);

  private record Slot(TypePattern pattern, @Nullable Expression defaultValue) {}

  private final Array<Slot> slots;
  private final int required;
  private final boolean repeatsLast;
  private final Array<String> names;

  private Signature(Array<Slot> slots, int required, boolean repeatsLast, Array<String> names) {
    this.slots = slots;
    this.required = required;
    this.repeatsLast = repeatsLast;
    this.names = names;
  }

  /** These required parameters. */
  public static Signature takes(TypePattern... parameters) {
    return new Signature(
        Array.of(parameters).map(pattern -> new Slot(pattern, null)),
        parameters.length,
        false,
        Array.empty());
  }

  /** Adds a parameter that a call may leave out, and then has one argument less. */
  public Signature optional(TypePattern parameter) {
    return add(new Slot(parameter, null), false);
  }

  /** Adds a parameter that has a default. */
  public Signature optional(TypePattern parameter, Expression defaultValue) {
    return add(new Slot(parameter, defaultValue), false);
  }

  /** Adds a last parameter that takes any number of arguments, or none. */
  public Signature variadic(TypePattern parameter) {
    return add(new Slot(parameter, null), true);
  }

  /** Names the parameters, in order, so that a call can pass {@code name => value}. */
  public Signature withNames(String... parameterNames) {
    if (parameterNames.length != slots.size()) {
      throw new IllegalArgumentException(this + " has " + slots.size() + " parameters");
    }
    return new Signature(slots, required, repeatsLast, Array.of(parameterNames));
  }

  boolean acceptsCount(int arguments) {
    return arguments >= required && (repeatsLast || arguments <= slots.size());
  }

  /** What the argument at a 0-based position must be. */
  TypePattern parameter(int index) {
    return slots.get(Math.min(index, slots.size() - 1)).pattern();
  }

  boolean hasNames() {
    return !names.isEmpty();
  }

  /** Adds the defaults of the parameters after the last argument. */
  Array<Expression> withDefaults(Array<Expression> arguments) {
    Array<Expression> all = arguments;
    for (int i = arguments.size(); i < slots.size(); i++) {
      Expression defaultValue = slots.get(i).defaultValue();
      if (defaultValue == null) {
        break;
      }
      all = all.append(defaultValue);
    }
    return all;
  }

  /** The call with its named arguments put in their positions. */
  CallSite arrange(CallSite call) {
    TreeMap<Integer, Expression> placed = new TreeMap<>();
    for (int i = 0; i < call.size(); i++) {
      placed.put(i, call.argument(i));
    }
    for (CallSite.NamedArgument named : call.namedArguments()) {
      if (placed.put(positionOf(named.name(), call), named.value()) != null) {
        throw new SqlException(
            "DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT",
            "`" + call.name() + "` gets two values for `" + named.name() + "`");
      }
    }
    for (int i = 0; i < Math.max(required, placed.lastKey()); i++) {
      placed.computeIfAbsent(i, position -> defaultAt(position, call));
    }
    return call.withArguments(Array.ofAll(placed.values())).withNamedArguments(Array.empty());
  }

  private int positionOf(String name, CallSite call) {
    int position = names.indexWhere(name::equalsIgnoreCase);
    if (position < 0) {
      String message =
          "`" + call.name() + "` has no parameter `" + name + "`, only " + names.mkString(", ");
      throw new SqlException("UNRECOGNIZED_PARAMETER_NAME", message);
    }
    return position;
  }

  private Expression defaultAt(int position, CallSite call) {
    Expression defaultValue = slots.get(position).defaultValue();
    if (defaultValue == null) {
      throw new SqlException(
          "REQUIRED_PARAMETER_NOT_FOUND",
          "`" + call.name() + "` needs a value for `" + names.get(position) + "`");
    }
    return defaultValue;
  }

  private Signature add(Slot slot, boolean repeats) {
    if (repeatsLast || hasNames()) {
      throw new IllegalStateException("no parameter can follow a variadic one, or the names");
    }
    return new Signature(slots.append(slot), required, repeats, names);
  }

  /** Like {@code (string, int[, int])}. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("(");
    for (int i = 0; i < slots.size(); i++) {
      text.append(i >= required ? "[" : "").append(i > 0 ? ", " : "");
      text.append(hasNames() ? names.get(i) + " " : "").append(slots.get(i).pattern());
    }
    return text + (repeatsLast ? "..." : "") + "]".repeat(slots.size() - required) + ")";
  }
}
