package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Map;

/**
 * The table that a write names, with what is written around the name.
 *
 * @param evolvesSchema whether the statement has WITH SCHEMA EVOLUTION
 */
public record TargetName(
    Array<String> parts,
    Option<String> alias,
    Map<String, String> options,
    boolean evolvesSchema,
    Span span) {
  void write(NodeWriter out) {
    out.text(evolvesSchema ? "WITH SCHEMA EVOLUTION " : "").text(Names.qualified(parts));
    alias.forEach(name -> out.text(" AS ").text(Names.quoted(name)));
  }
}
