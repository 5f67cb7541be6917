package dev.fixpoint.unresolved;

import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.write.CreateMode;
import io.vavr.collection.Array;

/**
 * The name that CREATE gives a table or view.
 *
 * @param parts of something temporary, all that its {@link TableName} has
 */
public record NewName(Array<String> parts, boolean isTemporary, CreateMode mode, Span span) {
  /** The full name, given the current catalog and schema. */
  public TableName complete(String catalog, String schema) {
    int count = parts.size();
    if (isTemporary) {
      return new TableName("", String.join(".", parts.init()), parts.last());
    }
    if (count <= 2) {
      return new TableName(catalog, count == 2 ? parts.head() : schema, parts.last());
    }
    return new TableName(parts.head(), parts.slice(1, count - 1), parts.last());
  }

  void write(NodeWriter out) {
    out.text(isTemporary ? "TEMPORARY " : "").text(Names.qualified(parts));
    out.text(mode == CreateMode.CREATE ? "" : " " + mode.name().replace('_', ' '));
  }
}
