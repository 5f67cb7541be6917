package dev.fixpoint.optimizer.nested;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.catalog.FieldPath;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.Extractions;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import java.util.Map;

/**
 * Explodes only those fields of an array of structs that are read.
 *
 * <pre>
 * Project(x.a, Generate(explode(xs) AS x))       →  Project(a, Generate(explode(xs.a) AS a))
 * Project(x.a, x.b, Generate(explode(xs) AS x))  →  … explode(arrays_zip(xs.a, xs.b)) …
 * </pre>
 *
 * {@code xs.a} has an element for each of the array's, which is NULL where that is. Several fields
 * are zipped only above a negotiated scan, since zipping pays only if the others are never read.
 */
public final class PruneExplodedFields extends NodeRule<Project> {
  public PruneExplodedFields() {
    super(Project.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.GENERATE);
  }

  @Override
  public LogicalPlan apply(Project project, RuleContext context) {
    if (!(project.child() instanceof Generate generate) || !explodesStructs(generate.generator())) {
      return project;
    }
    Expression array = generate.generator().arguments().head();
    Column element = generate.generated().last();
    Array<StructField> all = ((StructType) element.type()).fields();
    Array<Integer> read = new FieldUses(project.expressions()).fieldsOf(element);
    boolean mayZip = generate.contains(Trait.SCAN) && FieldPath.readBy(array).isDefined();
    if (read.isEmpty() || read.size() == all.size() || (read.size() > 1 && !mayZip)) {
      return project;
    }
    Array<Expression> parts =
        read.map(i -> Extractions.extract(array, Literal.of(all.get(i).name()), Coercion.ANSI));
    Expression narrow =
        parts.size() == 1
            ? parts.head()
            : Builtins.call("arrays_zip", parts.toJavaArray(Expression[]::new));
    GeneratorCall generator =
        ((GeneratorCall) Builtins.call(generate.generator().name(), narrow))
            .withOuter(generate.generator().isOuter());
    Column column =
        context
            .ids()
            .fresh(
                parts.size() == 1 ? all.get(read.head()).name() : element.name(),
                ((ArrayType) narrow.type()).element());
    LogicalPlan result =
        project.withChild(
            new Generate(generator, generate.generated().init().append(column), generate.child()));
    return parts.size() == 1
        ? FieldUses.replacing(Map.of(Expressions.field(element, read.head()), column), result)
        : FieldUses.readingFrom(column, read, element, result);
  }

  private static boolean explodesStructs(GeneratorCall generator) {
    return (generator.isBuiltin("explode") || generator.isBuiltin("posexplode"))
        && generator.arguments().head().type() instanceof ArrayType array
        && array.element() instanceof StructType;
  }
}
