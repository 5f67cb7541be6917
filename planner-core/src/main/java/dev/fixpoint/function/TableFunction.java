package dev.fixpoint.function;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.Volatility;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Declares a function that gives rows, for FROM, LATERAL VIEW or a select list. It is immutable:
 * each method gives a new declaration.
 *
 * <pre>
 * TableFunction.named("words").overload(takes(STRING), struct(new StructField("word", STRING)),
 *     values -&gt; Arrays.stream(values.string(0).split(" ")).map(List::of).iterator())</pre>
 *
 * <p>Unless declared otherwise it is deterministic, gives no rows if an argument is NULL, and may
 * throw.
 */
public final class TableFunction implements SqlFunction {
  /** Gives the rows for the values of the arguments. They are read only as far as needed. */
  @FunctionalInterface
  public interface Body {
    Iterator<? extends List<?>> rows(Arguments arguments);
  }

  private record Overload(
      UnaryOperator<CallSite> prepare, Function<CallSite, StructType> rowType, Body body) {}

  private enum Flag {
    ACCEPTS_NULL,
    TOTAL,
    NONDETERMINISTIC,
    OUTER,
    ONLY_IN_FROM
  }

  private final RoutineId.Owner owner;
  private final String name;
  private final Array<Flag> flags;
  private final Overloads<Overload> overloads;

  private TableFunction(String name, Array<Flag> flags, Overloads<Overload> overloads) {
    this(RoutineId.Owner.USER, name, flags, overloads);
  }

  private TableFunction(
      RoutineId.Owner owner, String name, Array<Flag> flags, Overloads<Overload> overloads) {
    this.owner = owner;
    this.name = name;
    this.flags = flags;
    this.overloads = overloads;
  }

  /** Starts a declaration, which needs an overload. */
  public static TableFunction named(String name) {
    return new TableFunction(name.toLowerCase(Locale.ROOT), Array.empty(), Overloads.none());
  }

  /** Its body is handed NULL as {@code null}. */
  public TableFunction acceptingNull() {
    return with(Flag.ACCEPTS_NULL);
  }

  /** It never throws. */
  public TableFunction total() {
    return with(Flag.TOTAL);
  }

  /** Each call may give other rows. */
  public TableFunction nondeterministic() {
    return with(Flag.NONDETERMINISTIC);
  }

  /** It cannot stand in a select list. */
  public TableFunction onlyInFrom() {
    return with(Flag.ONLY_IN_FROM);
  }

  /** Its twin with the suffix {@code _outer}, which gives a row of NULLs instead of no rows. */
  public TableFunction outer() {
    return with(Flag.OUTER);
  }

  /** Adds an overload whose rows have one value for each field of the row type. */
  public TableFunction overload(Signature signature, StructType rowType, Body body) {
    return overload(signature, call -> rowType, body);
  }

  /** Adds an overload that infers its columns from a call whose arguments are cast. */
  public TableFunction overload(
      Signature signature, Function<CallSite, StructType> rowType, Body body) {
    return overload(signature, call -> call, rowType, body);
  }

  /** Adds an overload that first checks a call, and may give it other arguments. */
  public TableFunction overload(
      Signature signature,
      UnaryOperator<CallSite> prepare,
      Function<CallSite, StructType> rowType,
      Body body) {
    return new TableFunction(
        name, flags, overloads.with(signature, new Overload(prepare, rowType, body)));
  }

  public boolean isOnlyInFrom() {
    return flags.contains(Flag.ONLY_IN_FROM);
  }

  @Override
  public TableFunction asBuiltin() {
    return new TableFunction(RoutineId.Owner.BUILTIN, name, flags, overloads);
  }

  @Override
  public String name() {
    return flags.contains(Flag.OUTER) ? name + "_outer" : name;
  }

  @Override
  public Array<String> signatures() {
    return overloads.describe(name());
  }

  @Override
  public Expression bind(CallSite written) {
    written.requireNoModifiers();
    Overloads.Match<Overload> match = overloads.select(written);
    Overload overload = match.body();
    CallSite call = overload.prepare().apply(match.call());
    GeneratorCall generator =
        new GeneratorCall(
                new RoutineId(owner, name, Settings.DEFAULT),
                call.arguments(),
                (StructType) overload.rowType().apply(call).inQueries(),
                (bound, environment) -> rows(overload.body(), bound, environment),
                flags.contains(Flag.NONDETERMINISTIC)
                    ? Volatility.NONDETERMINISTIC
                    : Volatility.DETERMINISTIC,
                !flags.contains(Flag.TOTAL))
            .withOuter(flags.contains(Flag.OUTER));
    return call.followingConstants(generator, this);
  }

  private Iterator<List<@Nullable Object>> rows(
      Body body, GeneratorCall call, Environment environment) {
    @Nullable Object[] values = new Object[call.arguments().size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = call.arguments().get(i).evaluate(environment);
      if (values[i] == null && !flags.contains(Flag.ACCEPTS_NULL)) {
        return Collections.emptyIterator();
      }
    }
    Iterator<? extends List<?>> rows =
        UserCode.call(name, () -> body.rows(new Arguments(call, values, environment)));
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return UserCode.call(name, rows::hasNext);
      }

      @Override
      public List<@Nullable Object> next() {
        return checked(UserCode.call(name, rows::next), call.type());
      }
    };
  }

  private List<@Nullable Object> checked(List<?> row, StructType type) {
    if (row.size() != type.fields().size()) {
      throw new SqlException(
          "FAILED_EXECUTE_UDF",
          "`" + name + "` gave " + row.size() + " values for a row of " + type);
    }
    List<@Nullable Object> values = new ArrayList<>(row.size());
    for (Object value : row) {
      values.add(UserCode.result(name, value, type.fields().get(values.size()).type()));
    }
    return values;
  }

  private TableFunction with(Flag flag) {
    return new TableFunction(name, flags.append(flag), overloads);
  }
}
