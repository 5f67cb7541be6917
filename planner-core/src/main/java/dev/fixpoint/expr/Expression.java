package dev.fixpoint.expr;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.support.WorkBudget;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.TreeNode;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * A scalar expression. An engine may add its own kinds; rules take those to accept NULL, and to be
 * able to fail.
 */
public abstract class Expression extends TreeNode<Expression> {
  private static final TraitSet NOT_FOLDABLE =
      TraitSet.of(
          Trait.UNRESOLVED,
          Trait.NONDETERMINISTIC,
          Trait.KNOWN_AT_RUN_TIME,
          Trait.COLUMN,
          Trait.SUBQUERY,
          Trait.AGGREGATE_CALL,
          Trait.WINDOW_CALL,
          Trait.GENERATOR_CALL);

  private static final TraitSet LOCAL_TO_A_PLAN =
      TraitSet.of(Trait.AGGREGATE_CALL, Trait.WINDOW_CALL, Trait.GENERATOR_CALL);

  private static final long MOST_WORK_FOR_A_CONSTANT = 5_000_000;

  private @Nullable ColumnSet references;

  /** For an engine's own deterministic expression. */
  protected Expression(Array<Expression> children) {
    this(TraitSet.of(Trait.FOREIGN, Trait.CAN_FAIL), children);
  }

  /** For an expression with the given traits of its own. */
  protected Expression(TraitSet ownTraits, Array<Expression> children) {
    super(ownTraits, children, Array.empty(), TraitSet.NONE);
  }

  /** For a leaf. Whatever walks its values needs a stack as deep as its type. */
  Expression(TraitSet ownTraits, DataType type) {
    super(ownTraits, type.depth());
  }

  /** For an expression that holds a plan, whose aggregates, windows and generators are its own. */
  protected Expression(TraitSet ownTraits, Array<Expression> children, TreeNode<?> plan) {
    super(ownTraits, children, Array.of(plan), LOCAL_TO_A_PLAN);
  }

  /** The type of the value. Only a resolved expression has one. */
  public abstract DataType type();

  /** The value for the environment's current row; {@code null} is NULL. */
  public @Nullable Object evaluate(Environment environment) {
    throw SqlException.internal(this + " has no value for a single row");
  }

  /** The columns that this expression reads, its subqueries' correlated ones included. */
  public final ColumnSet references() {
    ColumnSet known = references;
    if (known == null) {
      ColumnSet.Builder found = ColumnSet.builder();
      addReferencesTo(found);
      known = found.build();
      references = known;
    }
    return known;
  }

  /** Adds {@link #references} to a set, without keeping a set for each node on the way. */
  public final void addReferencesTo(ColumnSet.Builder found) {
    if (references != null) {
      found.addAll(references);
    } else if (DeepStack.isNeededFor(height())) {
      DeepStack.run(() -> addReferencesTo(found));
    } else if (contains(Trait.COLUMN)) {
      addOwnReferences(found);
      Array<Expression> children = children();
      for (int i = 0; i < children.size(); i++) {
        children.get(i).addReferencesTo(found);
      }
    }
  }

  /** Whether the value can be computed while planning. */
  public final boolean isFoldable() {
    return !containsAny(NOT_FOLDABLE) && !Lambda.hasFreeVariable(this);
  }

  /** The value of a foldable expression. */
  public final @Nullable Object constantValue() {
    return DeepStack.callFor(
        height(),
        () ->
            evaluate(
                new Environment(WorkBudget.forConstant(MOST_WORK_FOR_A_CONSTANT, Deadline.NONE))));
  }

  /** Whether this is the literal TRUE. */
  public boolean isTrue() {
    return false;
  }

  /** Whether this is the literal FALSE. */
  public boolean isFalse() {
    return false;
  }

  /** Whether this is the literal NULL, of any type. */
  public boolean isNull() {
    return false;
  }

  /** Whether this is a call of the operator. */
  public boolean is(Operator operator) {
    return false;
  }

  /**
   * Whether this is a call of the built-in function of that name, as it is in ANSI mode and in UTC.
   * An engine's function of the same name is not. Aliases do not count: ask for {@code substring},
   * not {@code substr}.
   */
  public boolean isBuiltin(String name) {
    return false;
  }

  /** The text that names a column which has no alias: no ids, quotes or implicit casts. */
  public final String displayName() {
    return NodeWriter.forNames().expression(this).toString();
  }

  /** Writes this node as EXPLAIN shows it. */
  protected abstract void write(NodeWriter out);

  /** Adds the columns that this node reads other than through its children. */
  protected void addOwnReferences(ColumnSet.Builder found) {}

  @Override
  protected Array<? extends TreeNode<?>> parts() {
    return Array.empty();
  }

  @Override
  public final String toString() {
    return NodeWriter.forPlans().expression(this).toString();
  }
}
