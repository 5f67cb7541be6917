package dev.fixpoint.optimizer.nested;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;

/**
 * Leaves out of the schema of {@code from_json} the top-level fields that nothing reads.
 *
 * <pre>
 * from_json(s, 'a INT, b DATE').a  →  from_json(s, 'STRUCT&lt;`a`: int&gt;').a
 * </pre>
 *
 * The same goes for a projection that reads the fields of the one below it. Each field is decoded
 * by itself, so the others do not matter; except with options or a field for corrupt records, where
 * a fault in one of them would show.
 */
public final class PruneJsonSchema extends NodeRule<UnaryPlan> {
  public PruneJsonSchema() {
    super(UnaryPlan.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.FIELD_ACCESS);
  }

  @Override
  public LogicalPlan apply(UnaryPlan node, RuleContext context) {
    LogicalPlan direct =
        node.mapExpressions(
            root -> root.transformUp(Trait.FIELD_ACCESS, PruneJsonSchema::ofOneField));
    if (direct != node
        || !(node instanceof Project upper && upper.child() instanceof Project lower)) {
      return direct;
    }
    for (NamedExpression item : lower.items().filter(each -> mayBePruned(each.expression()))) {
      Array<Integer> read = new FieldUses(upper.expressions()).fieldsOf(item.column());
      if (!read.isEmpty() && read.size() < ((StructType) item.type()).fields().size()) {
        Alias narrow =
            context.ids().alias(withOnly(read, (Call) item.expression()), item.column().name());
        LogicalPlan result =
            upper.withChild(new Project(lower.items().replace(item, narrow), lower.child()));
        return FieldUses.readingFrom(narrow.column(), read, item.column(), result);
      }
    }
    return node;
  }

  private static Expression ofOneField(Expression access) {
    if (!access.is(Operator.STRUCT_FIELD) || !mayBePruned(access.children().head())) {
      return access;
    }
    Call parse = (Call) access.children().head();
    return Expressions.field(withOnly(Array.of(Expressions.positionOf((Call) access)), parse), 0);
  }

  private static boolean mayBePruned(Expression value) {
    return value instanceof Call call
        && call.id().isBuiltin()
        && call.id().name().equals("from_json")
        && call.hasRebinder()
        && call.arguments().size() == 2
        && call.type() instanceof StructType struct
        && struct.fields().size() > 1
        && !struct.contains(TypeKind.USER)
        && struct.positionsOf("_corrupt_record").isEmpty()
        && struct.fields().forAll(field -> struct.positionsOf(field.name()).size() == 1);
  }

  private static Expression withOnly(Array<Integer> fields, Call parse) {
    StructType schema = new StructType(fields.map(((StructType) parse.type()).fields()::get));
    return parse.withArguments(Array.of(parse.argument(0), Literal.of(sql(schema))));
  }

  private static String sql(DataType type) {
    if (DeepStack.isNeededFor(type.depth())) {
      return DeepStack.call(() -> sql(type));
    }
    if (type instanceof StructType struct) {
      return struct
          .fields()
          .map(field -> "`" + field.name().replace("`", "``") + "`: " + sql(field.type()))
          .mkString("STRUCT<", ", ", ">");
    }
    if (type instanceof MapType map) {
      return "MAP<" + sql(map.keyType()) + ", " + sql(map.valueType()) + ">";
    }
    return type instanceof ArrayType array ? "ARRAY<" + sql(array.element()) + ">" : type.name();
  }
}
