package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.type.DataType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes a part straight from the struct, array or map that was just built around it.
 *
 * <pre>
 * struct(a, b).b       →  b
 * array(a, b)[0]       →  a
 * map(1, a, 2, b)[2]   →  b
 * </pre>
 *
 * An index out of range stays, as does a map whose keys may be NULL or repeated: those fail.
 */
public final class SimplifyExtractValueOps extends ExpressionRule<Call> {
  public SimplifyExtractValueOps() {
    super(Call.class);
  }

  @Override
  public boolean takes(Operator operator) {
    return operator == Operator.STRUCT_FIELD
        || operator == Operator.ARRAY_ELEMENT
        || operator == Operator.MAP_VALUE;
  }

  @Override
  public Expression apply(Call access, RuleContext context) {
    if (access.arguments().size() != 2
        || !(access.argument(0) instanceof Call built)
        || !(access.argument(1) instanceof Literal key)) {
      return access;
    }
    Expression part = null;
    if ((access.is(Operator.STRUCT_FIELD) && built.is(Operator.MAKE_STRUCT))
        || (access.is(Operator.ARRAY_ELEMENT) && built.is(Operator.MAKE_ARRAY))) {
      part = argumentAt(built, key);
    } else if (access.is(Operator.MAP_VALUE) && built.is(Operator.MAKE_MAP) && !key.isNull()) {
      part = valueFor(built, key, access.type());
    }
    return part != null && part.type().equals(access.type()) ? part : access;
  }

  private static @Nullable Expression argumentAt(Call built, Literal position) {
    return position.value() instanceof Number index
            && index.longValue() >= 0
            && index.longValue() < built.arguments().size()
        ? built.argument(index.intValue())
        : null;
  }

  private static @Nullable Expression valueFor(Call map, Literal wanted, DataType valueType) {
    Map<@Nullable Object, Expression> entries = new HashMap<>();
    for (int i = 0; i < map.arguments().size(); i += 2) {
      if (!(map.argument(i) instanceof Literal key)
          || key.isNull()
          || !key.type().equals(wanted.type())
          || entries.put(key.type().keyOrNull(key.value()), map.argument(i + 1)) != null) {
        return null;
      }
    }
    return entries.getOrDefault(wanted.type().keyOrNull(wanted.value()), Literal.nullOf(valueType));
  }
}
