package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** An operator or scalar function, applied to arguments of the types that it takes. */
public final class Call extends RoutineCall {
  private static final TraitSet PLAIN = TraitSet.of(Trait.CALL);
  private static final TraitSet NULL_TEST = PLAIN.with(Trait.NULL_TEST);
  private static final TraitSet FIELD_ACCESS = PLAIN.with(Trait.FIELD_ACCESS);

  private final Routine routine;
  private final DataType type;

  /**
   * Checks and casts nothing. {@link Expressions} and {@code Builtins.call} make the usual calls.
   */
  public Call(Routine routine, Array<Expression> arguments, DataType type) {
    this(routine, arguments, type, null);
  }

  private Call(
      Routine routine, Array<Expression> arguments, DataType type, @Nullable Rebinder rebinder) {
    super(traitsOf(routine, arguments), arguments, rebinder);
    this.routine = routine;
    this.type = type;
  }

  private static TraitSet traitsOf(Routine routine, Array<Expression> arguments) {
    TraitSet kind =
        switch (routine.operator()) {
          case IS_NULL, IS_NOT_NULL, NULL_SAFE_EQUAL, COALESCE -> NULL_TEST;
          case STRUCT_FIELD -> FIELD_ACCESS;
          case FUNCTION -> routine.id().isBuiltin("field_of_each") ? FIELD_ACCESS : PLAIN;
          default -> PLAIN;
        };
    return kind.union(routine.volatility().traits())
        .withIf(routine.canFail(arguments), Trait.CAN_FAIL);
  }

  public Routine routine() {
    return routine;
  }

  public Operator operator() {
    return routine.operator();
  }

  @Override
  public RoutineId id() {
    return routine.id();
  }

  @Override
  public Call withRebinder(Rebinder binder) {
    return new Call(routine, children(), type, binder);
  }

  public Expression argument(int index) {
    return children().get(index);
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public boolean is(Operator operator) {
    return routine.operator() == operator;
  }

  @Override
  public @Nullable Object evaluate(Environment environment) {
    return routine.implementation().evaluate(this, environment);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    Expression rebound = rebound(children);
    return rebound != null ? rebound : new Call(routine, children, type, rebinder());
  }

  @Override
  protected Object details() {
    return new Details(routine, type);
  }

  @Override
  protected void write(NodeWriter out) {
    switch (operator()) {
      case NOT -> out.text("(NOT ").expression(argument(0)).text(")");
      case IN -> out.text("(").expression(argument(0)).call(" IN ", arguments().tail()).text(")");
      case STRUCT_FIELD ->
          out.expression(argument(0)).text(".").text(Expressions.fieldOf(this).name());
      case ARRAY_ELEMENT, MAP_VALUE -> out.expression(argument(0)).list(arguments().tail());
      default -> {
        if (routine.isInfix() && arguments().size() == 2) {
          out.text("(").join(arguments(), " " + nameIn(out) + " ").text(")");
        } else {
          out.call(nameIn(out), arguments());
        }
      }
    }
  }
}
