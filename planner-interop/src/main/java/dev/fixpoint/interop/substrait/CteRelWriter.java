package dev.fixpoint.interop.substrait;

import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.interop.substrait.message.Document;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.With;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes the uses of CTEs. Few consumers read a reference to a shared subplan, so a use is a copy
 * of the definition, unless copies could differ in their rows or would make the plan too large.
 */
final class CteRelWriter {
  private static final int MAX_NODES_IN_COPY = 4_000;

  /** The size and height count the copies inside the definition. */
  private record Cte(LogicalPlan definition, long size, int height, boolean isCopied) {}

  private final Document document;
  private final BiFunction<LogicalPlan, @Nullable FieldScope, Layout> writer;
  private final PlanFacts facts = new PlanFacts();
  private final Map<Integer, Cte> ctes = new HashMap<>();
  private final Map<Integer, Layout> references = new HashMap<>();

  CteRelWriter(Document document, BiFunction<LogicalPlan, @Nullable FieldScope, Layout> writer) {
    this.document = document;
    this.writer = writer;
  }

  void define(With with) {
    LogicalPlan definition = with.definition();
    List<Cte> copies = new ArrayList<>();
    definition.forEachWithSubqueries(
        node -> {
          if (node instanceof With inner && !ctes.containsKey(inner.id())) {
            define(inner);
          } else if (node instanceof CteRef reference && cteOf(reference).isCopied()) {
            copies.add(cteOf(reference));
          }
        });
    long size = definition.size() + copies.stream().mapToLong(Cte::size).sum();
    int height = definition.height() + copies.stream().mapToInt(Cte::height).max().orElse(0);
    boolean isSmall = size <= MAX_NODES_IN_COPY && height <= SubstraitWriter.MAX_HEIGHT / 2;
    ctes.put(with.id(), new Cte(definition, size, height, isSmall && isRepeatable(definition)));
  }

  /** A limit leaves nothing to chance if the rows that tie in its order are alike in every way. */
  private boolean isRepeatable(LogicalPlan definition) {
    return facts.isRepeatable(
        definition.transformUpWithSubqueries(
            node ->
                node instanceof Limit limit && sortsByAllColumns(limit.child())
                    ? limit.child()
                    : node));
  }

  private static boolean sortsByAllColumns(LogicalPlan plan) {
    if (plan instanceof Project project) {
      return sortsByAllColumns(project.child());
    }
    return plan instanceof Sort sort
        && sort.output()
            .forAll(
                column ->
                    column.type().equalMeansIdentical()
                        && sort.keys().exists(key -> key.key().equals(column)));
  }

  Layout read(CteRef reference, @Nullable FieldScope outer) {
    Cte cte = cteOf(reference);
    Layout definition =
        cte.isCopied() ? writer.apply(cte.definition(), outer) : shared(reference.cteId(), cte);
    return new Layout(definition.select(reference.sources()).rows(), reference.output());
  }

  private Layout shared(int id, Cte cte) {
    Layout reference = references.get(id);
    if (reference == null) {
      Layout definition = writer.apply(cte.definition(), null);
      reference = definition.with(document.share(definition.rows()));
      references.put(id, reference);
    }
    return reference;
  }

  private Cte cteOf(CteRef reference) {
    return Objects.requireNonNull(ctes.get(reference.cteId()), "a CTE is defined above its uses");
  }
}
