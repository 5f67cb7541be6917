package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function that gives rows, like {@code explode} or {@code range}. Its type is the struct of one
 * row. It stands only at the top of a Generate node.
 */
public final class GeneratorCall extends RoutineCall {
  /** Gives a call's rows, one at a time. It evaluates the arguments itself, before it returns. */
  @FunctionalInterface
  public interface Implementation {
    Iterator<List<@Nullable Object>> rows(GeneratorCall call, Environment environment);
  }

  private final RoutineId id;
  private final StructType rowType;
  private final Implementation implementation;
  private final TraitSet behavior;
  private final boolean outer;

  public GeneratorCall(
      RoutineId id,
      Array<Expression> arguments,
      StructType rowType,
      Implementation implementation,
      Volatility volatility,
      boolean canFail) {
    this(
        id,
        arguments,
        rowType,
        implementation,
        volatility.traits().withIf(canFail, Trait.CAN_FAIL),
        false,
        null);
  }

  private GeneratorCall(
      RoutineId id,
      Array<Expression> arguments,
      StructType rowType,
      Implementation implementation,
      TraitSet behavior,
      boolean outer,
      @Nullable Rebinder rebinder) {
    super(behavior.with(Trait.GENERATOR_CALL), arguments, rebinder);
    this.id = id;
    this.rowType = rowType;
    this.implementation = implementation;
    this.behavior = behavior;
    this.outer = outer;
  }

  /** The name without {@code _outer}, for messages. To recognise a routine, use {@link #id}. */
  public String name() {
    return id.name();
  }

  @Override
  public RoutineId id() {
    return id;
  }

  @Override
  public GeneratorCall withRebinder(Rebinder binder) {
    return new GeneratorCall(id, children(), rowType, implementation, behavior, outer, binder);
  }

  /** Whether it gives one row of NULLs where the function gives none. */
  public boolean isOuter() {
    return outer;
  }

  public GeneratorCall withOuter(boolean isOuter) {
    return new GeneratorCall(
        id, children(), rowType, implementation, behavior, isOuter, rebinder());
  }

  public Iterator<List<@Nullable Object>> rows(Environment environment) {
    Iterator<List<@Nullable Object>> rows = implementation.rows(this, environment);
    if (!outer || rows.hasNext()) {
      return rows;
    }
    List<@Nullable Object> nulls = Collections.nCopies(rowType.fields().size(), null);
    return List.of(nulls).iterator();
  }

  @Override
  public StructType type() {
    return rowType;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return rebound(children) instanceof GeneratorCall rebound
        ? rebound.withOuter(outer)
        : new GeneratorCall(id, children, rowType, implementation, behavior, outer, rebinder());
  }

  @Override
  protected Object details() {
    return new Details(id, new Details(rowType, outer));
  }

  @Override
  protected void write(NodeWriter out) {
    out.call(outer ? name() + "_outer" : nameIn(out), children());
  }
}
