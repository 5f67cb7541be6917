package dev.fixpoint.interop.sql.expansion;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.With;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.Map;

/**
 * For an engine without structs: gives each field of a struct that the plan builds a column of its
 * own.
 *
 * <pre>
 * Project([w.a], Aggregate([struct(a, b) AS w], …))  →  Project([a], Aggregate([a, b], …))
 * </pre>
 *
 * Two structs fall into one group just if all their fields do. If any such struct is also read
 * whole, the plan stays as it is, and is refused.
 */
final class StructColumns {
  private final ColumnIds ids;
  private final Map<Column, Array<Column>> fields = new HashMap<>();
  private boolean readsWhole;

  private StructColumns(LogicalPlan plan) {
    this.ids = PlanIds.after(plan);
  }

  static LogicalPlan split(LogicalPlan plan) {
    if (!plan.contains(Trait.FIELD_ACCESS) && !plan.contains(Trait.AGGREGATE)) {
      return plan;
    }
    StructColumns columns = new StructColumns(plan);
    LogicalPlan split = plan.transformUp(columns::rewrite);
    return columns.readsWhole || plan.output().exists(columns.fields::containsKey) ? plan : split;
  }

  private LogicalPlan rewrite(LogicalPlan original) {
    LogicalPlan node =
        fields.isEmpty()
            ? original
            : original.mapExpressions(root -> root.transformUp(this::readField));
    if (node instanceof Project project) {
      node = new Project(project.items().flatMap(this::splitEntry), project.child());
    } else if (node instanceof Aggregate aggregate && !aggregate.isGlobal()) {
      node =
          Aggregate.grouped(
              aggregate.keys().flatMap(this::splitEntry),
              aggregate.aggregates(),
              aggregate.child());
    }
    boolean goesByPosition =
        node instanceof CombiningPlan || node instanceof With || node.contains(Trait.WRITE);
    readsWhole |=
        (goesByPosition && !fields.isEmpty())
            || fields.keySet().stream().anyMatch(node.references()::contains);
    return node;
  }

  private Expression readField(Expression part) {
    if (!part.is(Operator.STRUCT_FIELD)) {
      return part;
    }
    Array<Column> columns = fields.get(part.children().head());
    return columns == null ? part : columns.get(Expressions.positionOf((Call) part));
  }

  private Array<? extends NamedExpression> splitEntry(NamedExpression entry) {
    Expression value = entry.expression();
    Array<Column> known = fields.get(value);
    if (known != null && entry instanceof Column) {
      return known;
    }
    if (known == null && !value.is(Operator.MAKE_STRUCT)) {
      return Array.of(entry);
    }
    Array<? extends Expression> parts = known == null ? value.children() : known;
    Array<Alias> aliases =
        parts.zipWith(
            ((StructType) value.type()).fields(), (part, field) -> ids.alias(part, field.name()));
    fields.put(entry.column(), aliases.map(Alias::column));
    return aliases;
  }
}
