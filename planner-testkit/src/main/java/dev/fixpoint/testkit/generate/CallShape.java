package dev.fixpoint.testkit.generate;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.function.CallContext;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Locale;

/**
 * One way to call a function.
 *
 * @param example a call of this shape on columns, as far as it takes them
 */
record CallShape(SqlFunction function, Array<Slot> parameters, Expression example) {
  /**
   * What one argument can be.
   *
   * @param constants the only arguments that are of use here; empty if any expression is
   */
  record Slot(DataType type, Array<Literal> constants) {}

  DataType result() {
    return example.type();
  }

  boolean isAggregate() {
    return example instanceof AggregateCall;
  }

  /** The words by which a rule may know such a call, in lower case. */
  Array<String> words() {
    Array<String> words = function.aliases().append(function.name());
    if (example instanceof RoutineCall call) {
      words = words.append(call.id().name());
    }
    return example instanceof Call call && !call.is(Operator.FUNCTION)
        ? words.append(call.operator().name().toLowerCase(Locale.ROOT))
        : words;
  }

  /** A call on generated arguments; none if the function refuses those. */
  Option<Expression> make(ExpressionDraw terms) {
    Array<Expression> arguments =
        parameters.zipWithIndex(
            (slot, i) -> {
              if (!slot.constants().isEmpty()) {
                Array<Literal> favoured =
                    slot.constants().filter(terms.vocabulary().favourites().constants()::contains);
                Dice dice = terms.forConstant();
                return dice.pick(
                    favoured.isEmpty() || dice.percent(25) ? slot.constants() : favoured);
              } else if (isAggregate() && terms.percent(80)) {
                return terms.ownLeaf(slot.type());
              }
              return i > 0 && terms.percent(60)
                  ? terms.literal(slot.type())
                  : terms.ofKind(slot.type());
            });
    return bind(function, arguments);
  }

  static Option<Expression> bind(SqlFunction function, Array<Expression> arguments) {
    try {
      return Option.some(
          function.bind(CallSite.of(function.name(), arguments, CallContext.DEFAULT)));
    } catch (SqlException refused) {
      return Option.none();
    }
  }
}
