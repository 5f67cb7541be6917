package dev.fixpoint.unresolved;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;

/** {@code column = value} in SET or PARTITION. The name may go on to a field of the column. */
public record UnresolvedAssignment(UnresolvedAttribute name, Expression value) {
  static Array<UnresolvedAssignment> copy(Array<UnresolvedAssignment> all, Slices expressions) {
    return all.map(each -> new UnresolvedAssignment(each.name, expressions.next()));
  }

  static void write(Array<UnresolvedAssignment> all, NodeWriter out) {
    out.text("[");
    all.forEachWithIndex(
        (each, i) ->
            out.text(i == 0 ? "" : ", ").expression(each.name).text(" = ").expression(each.value));
    out.text("]");
  }
}
