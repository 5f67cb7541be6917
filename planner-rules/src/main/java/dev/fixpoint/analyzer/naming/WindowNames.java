package dev.fixpoint.analyzer.naming;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedWindow;

/** Writes an OVER clause into a column's name, with the frame that Spark gives the function. */
final class WindowNames {
  private static final String THROUGH_CURRENT_ROW = " BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";

  private WindowNames() {}

  static void write(UnresolvedFunction call, UnresolvedWindow over, ColumnNames out) {
    UnresolvedWindow window = out.parts().definitionOf(over);
    out.text(" OVER (");
    if (!window.partitionBy().isEmpty()) {
      out.text("PARTITION BY ").join(window.partitionBy(), ", ").text(" ");
    }
    if (!window.orderBy().isEmpty()) {
      out.text("ORDER BY ").join(window.orderBy(), ", ").text(" ");
    }
    if (window.frame().isDefined()) {
      UnresolvedWindow.Frame frame = window.frame().get();
      bound(frame.start(), window, out.text(frame.unit().name()).text(" BETWEEN "));
      bound(frame.end(), window, out.text(" AND "));
    } else {
      out.text(impliedFrame(call, window, out.parts()));
    }
    out.text(")");
  }

  private static String impliedFrame(
      UnresolvedFunction call, UnresolvedWindow window, ResolvedParts parts) {
    String name = NameIndex.fold(call.name());
    return switch (name) {
      case "row_number", "rank", "dense_rank", "percent_rank", "ntile" ->
          "ROWS" + THROUGH_CURRENT_ROW;
      case "lead", "lag" -> {
        long offset = (name.equals("lag") ? -1 : 1) * offsetOf(call, parts);
        yield "ROWS BETWEEN " + offset + " FOLLOWING AND " + offset + " FOLLOWING";
      }
      default ->
          window.orderBy().isEmpty()
              ? WindowFrame.WHOLE_PARTITION.toString()
              : "RANGE" + THROUGH_CURRENT_ROW;
    };
  }

  private static long offsetOf(UnresolvedFunction call, ResolvedParts parts) {
    Expression offset =
        call.arguments().size() < 2 ? Literal.of(1) : parts.valueOf(call.arguments().get(1));
    return offset.isFoldable() && offset.constantValue() instanceof Number rows
        ? rows.longValue()
        : 1;
  }

  private static void bound(
      UnresolvedWindow.Bound bound, UnresolvedWindow window, ColumnNames out) {
    if (bound.offset().isEmpty()) {
      out.text(bound.side().name().replace('_', ' '));
      return;
    }
    Expression offset = bound.offset().get();
    DataType key =
        window.frame().get().unit() == WindowFrame.Unit.RANGE
            ? out.parts().typeOf(window.orderBy().head().key())
            : DataTypes.INT;
    boolean isCast = key.isNumeric() && !key.equals(out.parts().typeOf(offset));
    if (isCast && bound.side() == WindowFrame.Side.PRECEDING) {
      // Spark holds PRECEDING as a negation, and does not see that under a cast.
      out.text("(- ").write(offset).text(") FOLLOWING");
    } else {
      out.write(offset).text(" ").text(bound.side().name());
    }
  }
}
