package dev.fixpoint.optimizer.column;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.PlanExpression;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;

/**
 * Merges two projections into one.
 *
 * <pre>Project(b + 1, Project(a * 2 AS b, x))  →  Project(a * 2 + 1, x)</pre>
 *
 * Only a column or a constant may end up being computed more than once for a row, so plans do not
 * grow; a struct of those counts as its fields if only they are read. A nondeterministic value is
 * at most renamed: inside another expression it might be drawn for other rows.
 */
public final class CollapseProject extends NodeRule<Project> {
  /** Keeps a long chain of projections from becoming one expression that is rebuilt each time. */
  private static final int MAX_HEIGHT = 64;

  public CollapseProject() {
    super(PlanPattern.of(Project.class, Project.class));
  }

  @Override
  public LogicalPlan apply(Project upper, RuleContext context) {
    if (!(upper.child() instanceof Project lower)) {
      return upper;
    }
    if (!upper.references().intersects(lower.outputSet().minus(lower.child().outputSet()))) {
      return upper.withChild(lower.child());
    }
    Uses uses = new Uses();
    for (NamedExpression item : upper.items()) {
      uses.addItem(item.expression());
    }
    if (!lower.items().forAll(uses::allowInlining)) {
      return upper;
    }
    return new Project(
        upper.items().map(Substitution.inlining(lower.items())::applyToEntry), lower.child());
  }

  /** How the upper projection uses its input's columns. */
  private static final class Uses {
    private final ColumnSet.Builder seen = ColumnSet.builder();
    private final ColumnSet.Builder repeated = ColumnSet.builder();
    private final ColumnSet.Builder nested = ColumnSet.builder();
    private final ColumnSet.Builder readWhole = ColumnSet.builder();
    private int greatestHeight;

    void addItem(Expression item) {
      greatestHeight = Math.max(greatestHeight, item.height());
      if (!(item instanceof Column)) {
        item.addReferencesTo(nested);
      }
      item.walk(this::add);
    }

    private boolean add(Expression node) {
      if (node instanceof Column column) {
        addUse(column);
        readWhole.add(column);
      } else if (node.is(Operator.STRUCT_FIELD)
          && node.children().head() instanceof Column struct) {
        addUse(struct);
        return false;
      } else if (node instanceof Lambda || node instanceof PlanExpression) {
        node.addReferencesTo(repeated);
        node.addReferencesTo(readWhole);
        return false;
      }
      return true;
    }

    private void addUse(Column column) {
      (seen.contains(column) ? repeated : seen).add(column);
    }

    private static boolean isFree(Expression value) {
      return value instanceof Column || value instanceof Literal;
    }

    boolean allowInlining(NamedExpression entry) {
      Expression value = entry.expression();
      Column column = entry.column();
      if (isFree(value)
          || (value.is(Operator.MAKE_STRUCT)
              && !readWhole.contains(column)
              && value.children().forAll(Uses::isFree))) {
        return true;
      }
      return !repeated.contains(column)
          && (!nested.contains(column)
              || (value.isDeterministic() && greatestHeight + value.height() <= MAX_HEIGHT));
    }
  }
}
