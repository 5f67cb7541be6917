package dev.fixpoint.plan;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.TreeNode;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A relational operator. An engine may add its own: built-in rules push nothing through such a
 * node, and give it all of its input.
 *
 * <p>A node defines columns in two ways: by the {@link Alias}es among its expressions, and by
 * {@link #declaredColumns}. No id is defined twice in a plan, or stands twice in an output.
 */
public abstract class LogicalPlan extends TreeNode<LogicalPlan> {
  private final Array<Expression> expressions;
  private @Nullable Array<Column> output;
  private @Nullable ColumnSet outputSet;
  private @Nullable ColumnSet references;
  private @Nullable ColumnSet outerReferences;

  /** For an engine's own node. */
  protected LogicalPlan(Array<LogicalPlan> children, Array<? extends Expression> expressions) {
    this(TraitSet.of(Trait.FOREIGN), children, expressions);
  }

  /** For a node with the given traits of its own. */
  protected LogicalPlan(
      TraitSet ownTraits, Array<LogicalPlan> children, Array<? extends Expression> expressions) {
    super(ownTraits, children, expressions, TraitSet.NONE);
    this.expressions = Array.narrow(expressions);
  }

  /** The node's name in EXPLAIN. */
  public String kind() {
    return getClass().getSimpleName();
  }

  /** The roots of this node's own expressions. */
  public final Array<Expression> expressions() {
    return expressions;
  }

  /** The columns of this node's rows, in order. Only a resolved node has them. */
  public final Array<Column> output() {
    Array<Column> known = output;
    if (known == null) {
      known =
          DeepStack.isNeededFor(height()) ? DeepStack.call(this::computeOutput) : computeOutput();
      output = known;
    }
    return known;
  }

  /** The {@link #output} as a set. */
  public final ColumnSet outputSet() {
    ColumnSet known = outputSet;
    if (known == null) {
      known =
          DeepStack.isNeededFor(height())
              ? DeepStack.call(this::computeOutputSet)
              : computeOutputSet();
      outputSet = known;
    }
    return known;
  }

  /**
   * The columns that this node's expressions can read: those that the children produce or, for an
   * engine's scan, its own. A write also reads its target's.
   */
  public final ColumnSet inputSet() {
    if (children().isEmpty() && contains(Trait.FOREIGN)) {
      return ColumnSet.of(declaredColumns());
    }
    if (children().size() == 1 && !contains(Trait.WRITE)) {
      return children().get(0).outputSet();
    }
    ColumnSet.Builder input = ColumnSet.builder();
    if (contains(Trait.WRITE)) {
      input.addAll(ColumnSet.of(declaredColumns()));
    }
    for (int i = 0; i < children().size(); i++) {
      input.addAll(children().get(i).outputSet());
    }
    return input.build();
  }

  /** The columns that this node's own expressions read. */
  public final ColumnSet references() {
    ColumnSet known = references;
    if (known == null) {
      known = ColumnSet.referencedBy(expressions);
      references = known;
    }
    return known;
  }

  /** The columns that this whole plan reads from an enclosing query; empty unless correlated. */
  public final ColumnSet outerReferences() {
    ColumnSet known = outerReferences;
    if (known == null) {
      known =
          DeepStack.isNeededFor(height())
              ? DeepStack.call(this::computeOuterReferences)
              : computeOuterReferences();
      outerReferences = known;
    }
    return known;
  }

  /** The columns that this node defines other than by an alias, such as a table's. */
  public Array<Column> declaredColumns() {
    return Array.empty();
  }

  /**
   * This node with its declared columns replaced, one for one. A node that declares any must
   * override it, so that a copy can be given fresh ids.
   */
  public LogicalPlan withDeclaredColumns(Array<Column> columns) {
    throw SqlException.internal(kind() + " declares columns, but cannot replace them");
  }

  /** This node with as many other expressions; the node itself if they are the same objects. */
  public final LogicalPlan withExpressions(Array<Expression> replacements) {
    return Trees.same(expressions, replacements) ? this : copy(children(), replacements);
  }

  /** Rewrites the root of each own expression. An entry of a select list must stay one. */
  public final LogicalPlan mapExpressions(UnaryOperator<Expression> rewrite) {
    Array<Expression> rewritten = Trees.map(expressions, rewrite);
    return rewritten == expressions ? this : copy(children(), rewritten);
  }

  /** Whether one of this node's own expressions has the trait. */
  public final boolean expressionsContain(Trait trait) {
    if (!contains(trait)) {
      return false;
    }
    boolean found = false;
    for (int i = 0; !found && i < expressions.size(); i++) {
      found = expressions.get(i).contains(trait);
    }
    return found;
  }

  /** The plans of the subqueries in this node's own expressions. */
  public final Array<LogicalPlan> subqueries() {
    if (!expressionsContain(Trait.SUBQUERY)) {
      return Array.empty();
    }
    List<LogicalPlan> plans = new ArrayList<>();
    mapSubqueries(
        plan -> {
          plans.add(plan);
          return plan;
        });
    return Array.ofAll(plans);
  }

  /** Rewrites the plan of each subquery in this node's own expressions. */
  public final LogicalPlan mapSubqueries(UnaryOperator<LogicalPlan> rewrite) {
    if (!expressionsContain(Trait.SUBQUERY)) {
      return this;
    }
    return mapExpressions(
        root ->
            root.transformUp(
                Trait.SUBQUERY,
                node -> node instanceof PlanExpression holder ? holder.mapPlan(rewrite) : node));
  }

  /** Like {@link #transformUp(UnaryOperator)}, but in subqueries too. */
  public final LogicalPlan transformUpWithSubqueries(UnaryOperator<LogicalPlan> rewrite) {
    return transformUp(
        node -> rewrite.apply(node.mapSubqueries(plan -> plan.transformUpWithSubqueries(rewrite))));
  }

  /** Like {@link #transformDown(UnaryOperator)}, but in subqueries too. */
  public final LogicalPlan transformDownWithSubqueries(UnaryOperator<LogicalPlan> rewrite) {
    return transformDown(
        node ->
            rewrite.apply(node).mapSubqueries(plan -> plan.transformDownWithSubqueries(rewrite)));
  }

  /** Rewrites each expression after its children, in every node and subquery of this plan. */
  public final LogicalPlan transformAllExpressions(UnaryOperator<Expression> rewrite) {
    return transformUpWithSubqueries(
        node -> node.mapExpressions(root -> root.transformUp(rewrite)));
  }

  /** Like {@link #forEach}, but in subqueries too. */
  public final void forEachWithSubqueries(Consumer<? super LogicalPlan> visitor) {
    forEach(
        node -> {
          visitor.accept(node);
          node.subqueries().forEach(plan -> plan.forEachWithSubqueries(visitor));
        });
  }

  /** This node alone, as its line in EXPLAIN. */
  public final String label() {
    NodeWriter details = NodeWriter.forPlans();
    write(details);
    String text = details.toString();
    return text.isEmpty() ? kind() : kind() + " " + text;
  }

  /** The whole plan as a tree of lines, each ended by a line feed. */
  public final String explain() {
    return explain(Deadline.NONE);
  }

  /** Fails with CANCELLED at the deadline, and with LIMIT_EXCEEDED if the text is huge. */
  public final String explain(Deadline deadline) {
    return PlanPrinter.print(this, deadline);
  }

  /** A node like this one with other children and expressions, as many of each. */
  protected abstract LogicalPlan copy(
      Array<LogicalPlan> newChildren, Array<Expression> newExpressions);

  /** The columns of this node's rows, with the same ids each time; {@link #output} keeps them. */
  protected abstract Array<Column> computeOutput();

  /** Writes what follows the node's kind in EXPLAIN. */
  protected abstract void write(NodeWriter out);

  /**
   * By default, nodes are equal if their lines in EXPLAIN, their declared columns, their
   * expressions and their children are. A node that holds more than it prints, like a handle, must
   * override it.
   */
  @Override
  protected Object details() {
    return detailsOf(label());
  }

  /** The {@link #details} of a node that holds these besides its declared columns. */
  protected final Object detailsOf(Object... held) {
    Array<Column> declared = declaredColumns();
    List<Object> details = new ArrayList<>(Arrays.asList(held));
    for (int i = 0; i < declared.size(); i++) {
      details.add(declared.get(i));
      details.add(declared.get(i).name());
      details.add(declared.get(i).type());
    }
    return details;
  }

  ColumnSet computeOutputSet() {
    return ColumnSet.of(output());
  }

  ColumnSet computeOuterReferences() {
    ColumnSet outer = references().isEmpty() ? ColumnSet.EMPTY : references().minus(inputSet());
    for (int i = 0; i < children().size(); i++) {
      outer = outer.union(children().get(i).outerReferences());
    }
    return outer;
  }

  @Override
  protected final LogicalPlan copy(Array<LogicalPlan> newChildren) {
    return copy(newChildren, expressions);
  }

  @Override
  protected final Array<Expression> parts() {
    return expressions;
  }

  @Override
  public final String toString() {
    return explain();
  }
}
