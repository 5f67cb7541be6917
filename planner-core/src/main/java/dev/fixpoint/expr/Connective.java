package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.Trees;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** AND or OR over two or more operands, evaluated from the left until one decides the result. */
public abstract class Connective extends Expression {
  private final boolean decidingValue;

  Connective(Trait kind, boolean decidingValue, Array<Expression> operands) {
    super(TraitSet.of(kind), operands);
    this.decidingValue = decidingValue;
  }

  public final Array<Expression> operands() {
    return children();
  }

  /** The value of one operand that decides the whole: false for AND, true for OR. */
  public final boolean decidingValue() {
    return decidingValue;
  }

  @Override
  public final DataType type() {
    return DataTypes.BOOLEAN;
  }

  @Override
  public final @Nullable Object evaluate(Environment environment) {
    boolean unknown = false;
    for (int i = 0; i < children().size(); i++) {
      Object value = children().get(i).evaluate(environment);
      if (value == null) {
        unknown = true;
      } else if ((Boolean) value == decidingValue) {
        return decidingValue;
      }
    }
    return unknown ? null : !decidingValue;
  }

  @Override
  protected final Object details() {
    return decidingValue;
  }

  @Override
  protected final void write(NodeWriter out) {
    out.text("(").join(children(), decidingValue ? " OR " : " AND ").text(")");
  }

  /** The operands, with those of the given class replaced by their own. */
  static Array<Expression> flatten(Array<Expression> operands, Class<? extends Connective> kind) {
    for (int i = 0; i < operands.size(); i++) {
      if (kind.isInstance(operands.get(i))) {
        List<Expression> flat = new ArrayList<>();
        for (int j = 0; j < operands.size(); j++) {
          if (kind.isInstance(operands.get(j))) {
            Trees.addAll(operands.get(j).children(), flat);
          } else {
            flat.add(operands.get(j));
          }
        }
        return Array.ofAll(flat);
      }
    }
    return operands;
  }
}
