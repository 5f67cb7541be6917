package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.Text;
import dev.fixpoint.plan.support.GroupingBit;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The grouping id of a plan, added up from {@code grouping(key)}, since engines differ in the order
 * of the bits of their own. An expression that takes one bit out again is that call alone.
 */
final class GroupingIds {
  private final Speller speller;
  private final Map<Sql, List<Sql>> bitsOfId = new HashMap<>();

  GroupingIds(Speller speller) {
    this.speller = speller;
  }

  /** The id of these bits, the highest first. */
  Sql of(List<Sql> bits) {
    Sql sum = Sql.atom("0");
    for (int i = 0; i < bits.size(); i++) {
      long weight = 1L << (bits.size() - 1 - i);
      Sql term =
          weight == 1
              ? bits.get(i)
              : Sql.of(Precedence.PRODUCT, bits.get(i), new Text(" * " + weight));
      sum = i == 0 ? term : Sql.of(Precedence.SUM, sum, new Text(" + "), term);
    }
    Sql id =
        speller.spell(Constructs.STORED, Array.of(Literal.of(0L)), List.of(sum), DataTypes.BIGINT);
    bitsOfId.put(id, bits);
    return id;
  }

  /** The engine's {@code grouping(key)} for that of the plan; null for any other expression. */
  @Nullable Sql bitOf(Expression expression, Block scope) {
    GroupingBit bit = GroupingBit.readBy(expression);
    return bit == null
        ? null
        : bit.among(bitsOfId.getOrDefault(scope.valueOf(bit.id()), List.of())).getOrNull();
  }
}
