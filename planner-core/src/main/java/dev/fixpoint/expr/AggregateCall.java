package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.Trees;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** An aggregate function over the rows of a group. {@code count(*)} is {@code count(1)}. */
public final class AggregateCall extends RoutineCall {
  private final AggregateRoutine routine;
  private final DataType type;
  private final int argumentCount;
  private final boolean distinct;

  public AggregateCall(AggregateRoutine routine, Array<Expression> arguments, DataType type) {
    this(routine, type, arguments.size(), false, arguments.append(Literal.TRUE), null);
  }

  /** The children are the arguments, the filter, then the sort keys. */
  private AggregateCall(
      AggregateRoutine routine,
      DataType type,
      int argumentCount,
      boolean distinct,
      Array<Expression> children,
      @Nullable Rebinder rebinder) {
    super(
        TraitSet.of(Trait.AGGREGATE_CALL)
            .withIf(!routine.has(AggregateRoutine.Property.NEVER_FAILS), Trait.CAN_FAIL),
        children,
        rebinder);
    this.routine = routine;
    this.type = type;
    this.argumentCount = argumentCount;
    this.distinct = distinct;
  }

  public AggregateRoutine routine() {
    return routine;
  }

  @Override
  public RoutineId id() {
    return routine.id();
  }

  @Override
  public Array<Expression> arguments() {
    return children().take(argumentCount);
  }

  /** It keeps its DISTINCT, FILTER and order. */
  @Override
  public AggregateCall withArguments(Array<Expression> replacements) {
    return with(replacements, children().drop(argumentCount));
  }

  @Override
  public AggregateCall withRebinder(Rebinder binder) {
    return new AggregateCall(routine, type, argumentCount, distinct, children(), binder);
  }

  public boolean isDistinct() {
    return distinct;
  }

  /** Which rows take part: the FILTER clause, or TRUE. Arguments are evaluated only for those. */
  public Expression filter() {
    return children().get(argumentCount);
  }

  /** The order in which the accumulator must get the rows; empty for any. */
  public Array<SortOrder> orderBy() {
    return Trees.narrow(children().drop(argumentCount + 1));
  }

  public AggregateCall withDistinct(boolean isDistinct) {
    return new AggregateCall(routine, type, argumentCount, isDistinct, children(), rebinder());
  }

  public AggregateCall withFilter(Expression condition) {
    return new AggregateCall(
        routine,
        type,
        argumentCount,
        distinct,
        children().update(argumentCount, condition),
        rebinder());
  }

  public AggregateCall withOrderBy(Array<SortOrder> keys) {
    return new AggregateCall(
        routine,
        type,
        argumentCount,
        distinct,
        children().take(argumentCount + 1).appendAll(keys),
        rebinder());
  }

  public AggregateRoutine.Accumulator newAccumulator() {
    return routine.newAccumulator(this);
  }

  /** The result over no rows: 0 for a count, NULL for most. */
  public Literal valueOnNoRows() {
    return new Literal(newAccumulator().result(), type);
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return hasRebinder()
        ? with(children.take(argumentCount), children.drop(argumentCount))
        : new AggregateCall(routine, type, argumentCount, distinct, children, null);
  }

  private AggregateCall with(Array<Expression> arguments, Array<Expression> filterThenKeys) {
    AggregateCall rebound = (AggregateCall) rebound(arguments);
    AggregateCall bound = rebound == null ? this : rebound;
    Array<Expression> given = rebound == null ? arguments : rebound.arguments();
    return new AggregateCall(
        bound.routine,
        bound.type,
        given.size(),
        distinct,
        given.appendAll(filterThenKeys),
        rebinder());
  }

  @Override
  protected Object details() {
    return new Details(new Details(id(), type), new Details(argumentCount, distinct));
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(nameIn(out)).text(distinct ? "(DISTINCT " : "(").join(arguments(), ", ").text(")");
    if (!orderBy().isEmpty()) {
      out.text(" WITHIN GROUP (ORDER BY ").join(orderBy(), ", ").text(")");
    }
    if (!filter().isTrue()) {
      out.text(" FILTER (WHERE ").expression(filter()).text(")");
    }
  }
}
