package dev.fixpoint.optimizer.joingraph;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.optimizer.predicate.Conjuncts;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A tree of joins, taken apart into inputs, equivalence classes and other predicates. A set of
 * inputs is a bit mask.
 *
 * <p>Inner joins commute and associate. A left, semi, anti or mark join maps each left row to some
 * rows by the columns that it reads alone, so it commutes with every join and filter that does not
 * read its result. Nothing is taken out of the right side of such a join. Full and single joins,
 * and whatever is nondeterministic, end the graph and become inputs.
 */
public final class JoinGraph {
  /** The joins that are left below so many inputs form one more input, with a graph of its own. */
  private static final int MAX_INPUTS = 60;

  /** A conjunct that is not part of an equivalence class. */
  public record Condition(Expression conjunct, Requirement requirement) {}

  private record Found(Expression conjunct, long below, boolean isOfInnerJoin) {}

  private final LogicalPlan root;
  private final List<JoinInput> inputs = new ArrayList<>();
  private final List<Long> belowInput = new ArrayList<>();
  private final List<Found> found = new ArrayList<>();
  private final Map<Integer, Alias> renamed = new HashMap<>();
  private final Map<Integer, EqualColumns> classOfColumn = new HashMap<>();
  private final List<EqualColumns> classes = new ArrayList<>();
  private final List<Condition> conditions = new ArrayList<>();
  private final List<Requirement> requirements = new ArrayList<>();
  private int joins;

  /** Takes apart a plan for which {@link #startsAt} holds. */
  public JoinGraph(LogicalPlan root) {
    this.root = root;
    flatten(root);
    formClasses();
    for (Found each : found) {
      if (!statesClass(each.conjunct())) {
        boolean isPinned = each.conjunct().canFail() && !each.isOfInnerJoin();
        conditions.add(
            new Condition(
                each.conjunct(),
                requirement(Array.of(each.conjunct()), each.below(), isPinned, 0)));
      }
    }
    for (JoinInput input : inputs) {
      Array<Expression> read = input.join() == null ? Array.empty() : input.join().expressions();
      requirements.add(
          requirement(
              read, belowInput.get(input.index()), read.exists(Expression::canFail), input.bit()));
    }
  }

  /** Whether a plan is a join that can be reordered, under any filters and renamings. */
  public static boolean startsAt(LogicalPlan plan) {
    LogicalPlan node = plan;
    while (node.contains(Trait.JOIN) && isTransparent(node)) {
      node = node.children().head();
    }
    return node instanceof Join join
        && join.type() != JoinType.FULL
        && join.type() != JoinType.SINGLE
        && !Conjuncts.isNondeterministic(join);
  }

  private static boolean isTransparent(LogicalPlan node) {
    return node instanceof Filter
        ? !Conjuncts.isNondeterministic(node)
        : node instanceof Project project
            && (project.onlySelectsColumns()
                || project
                    .items()
                    .forAll(
                        item ->
                            item.expression() instanceof Column column
                                && project.child().outputSet().contains(column)));
  }

  private long flatten(LogicalPlan node) {
    return joins < MAX_INPUTS - 1 && startsAt(node) ? flattenKnown(node) : add(node, null, 0);
  }

  private long flattenKnown(LogicalPlan node) {
    if (node instanceof Project project) {
      long below = flattenKnown(project.child());
      if (!project.onlySelectsColumns()) {
        project
            .items()
            .filter(Alias.class::isInstance)
            .forEach(
                item ->
                    renamed.put(
                        item.column().id(), new Alias(resolve(item.expression()), item.column())));
      }
      return below;
    }
    if (node instanceof Filter filter) {
      return note(filter.conjuncts(), flattenKnown(filter.child()), false);
    }
    Join join = (Join) node;
    joins++;
    if (join.type() == JoinType.INNER) {
      return note(join.conjuncts(), flatten(join.left()) | flatten(join.right()), true);
    }
    Join leftward =
        join.type() == JoinType.RIGHT
            ? new Join(JoinType.LEFT, join.right(), join.left(), join.condition())
            : join;
    long left = flatten(leftward.left());
    return left | add(leftward.right(), (Join) leftward.mapExpressions(this::resolve), left);
  }

  private long add(LogicalPlan plan, @Nullable Join join, long below) {
    long bit = 1L << inputs.size();
    inputs.add(new JoinInput(bit, plan, join));
    belowInput.add(below);
    return bit;
  }

  private long note(Array<Expression> conjuncts, long below, boolean isOfInnerJoin) {
    conjuncts.forEach(conjunct -> found.add(new Found(resolve(conjunct), below, isOfInnerJoin)));
    return below;
  }

  /** An expression over the root's columns, restated over those of the inputs. */
  public Expression resolve(Expression expression) {
    if (renamed.isEmpty()) {
      return expression;
    }
    return Substitution.inlining(
            Array.ofAll(expression.references().ids()).flatMap(id -> Option.of(renamed.get(id))))
        .apply(expression);
  }

  private boolean statesClass(Expression conjunct) {
    return conjunct.is(Operator.EQUAL)
        && conjunct.children().get(0) instanceof Column left
        && conjunct.children().get(1) instanceof Column right
        && left.id() != right.id()
        && left.type().equalMeansIdentical()
        && left.type().equals(right.type())
        && isOfInnerInput(left)
        && isOfInnerInput(right);
  }

  private boolean isOfInnerInput(Column column) {
    long owner = ownerOf(column.id());
    return owner != 0 && inputs.get(Long.numberOfTrailingZeros(owner)).join() == null;
  }

  private void formClasses() {
    List<List<Column>> sets = new ArrayList<>();
    for (Found each : found) {
      if (statesClass(each.conjunct())) {
        List<Column> merged = takeSetOf((Column) each.conjunct().children().get(0), sets);
        Column other = (Column) each.conjunct().children().get(1);
        if (!merged.contains(other)) {
          merged.addAll(takeSetOf(other, sets));
        }
        sets.add(merged);
      }
    }
    for (List<Column> set : sets) {
      set.sort(Comparator.comparingInt(Column::id));
      EqualColumns equal = new EqualColumns(set, column -> ownerOf(column.id()));
      classes.add(equal);
      set.forEach(column -> classOfColumn.put(column.id(), equal));
    }
  }

  /** Removes the set that holds a column, or starts one. */
  private static List<Column> takeSetOf(Column column, List<List<Column>> sets) {
    for (int i = 0; i < sets.size(); i++) {
      if (sets.get(i).contains(column)) {
        return sets.remove(i);
      }
    }
    return new ArrayList<>(List.of(column));
  }

  /**
   * What is pinned waits for all the inputs that stood below it, and so meets no new rows. What can
   * fail is never restated on another column.
   */
  private Requirement requirement(
      Array<Expression> expressions, long below, boolean isPinned, long own) {
    long needed = isPinned ? below : 0;
    List<Column> columns = new ArrayList<>();
    List<EqualColumns> anyOf = new ArrayList<>();
    boolean isRestatable =
        !expressions.exists(each -> each.canFail() || each.contains(Trait.SUBQUERY));
    for (int id : ColumnSet.referencedBy(expressions).ids()) {
      long owner = ownerOf(id);
      EqualColumns equal = isRestatable ? classOfColumn.get(id) : null;
      if (equal != null) {
        anyOf.add(equal);
      } else if (owner != 0) {
        needed |= owner;
        columns.add(columnWithId(id, owner));
      }
    }
    return new Requirement(
        needed == 0 && anyOf.isEmpty() ? below : needed & ~own,
        Array.ofAll(columns),
        Array.ofAll(anyOf));
  }

  /** The bit of the input that defines a column; 0 for a column of an enclosing query. */
  public long ownerOf(int id) {
    for (JoinInput input : inputs) {
      Join join = input.join();
      if (input.plan().outputSet().contains(id)
          || (join != null && join.type() == JoinType.MARK && join.markColumn().id() == id)) {
        return input.bit();
      }
    }
    return 0;
  }

  /** The columns of the inputs that an expression over those reads. */
  public Array<Column> columnsOf(Expression expression) {
    List<Column> columns = new ArrayList<>();
    for (int id : expression.references().ids()) {
      long owner = ownerOf(id);
      if (owner != 0) {
        columns.add(columnWithId(id, owner));
      }
    }
    return Array.ofAll(columns);
  }

  /** The inputs whose columns an expression over those reads. */
  public long inputsOf(Expression expression) {
    long owners = 0;
    for (int id : expression.references().ids()) {
      owners |= ownerOf(id);
    }
    return owners;
  }

  private Column columnWithId(int id, long owner) {
    JoinInput input = inputs.get(Long.numberOfTrailingZeros(owner));
    Array<Column> output = input.plan().output();
    int index = output.indexWhere(column -> column.id() == id);
    return index < 0 ? requireNonNull(input.join()).markColumn() : output.get(index);
  }

  /** An expression with each column of one of the requirement's classes taken from these inputs. */
  public Expression restate(Expression expression, Requirement requirement, long visible) {
    return requirement.classes().isEmpty()
        ? expression
        : expression.transformUp(
            Trait.COLUMN,
            node -> {
              EqualColumns equal =
                  node instanceof Column column ? classOfColumn.get(column.id()) : null;
              return equal == null ? node : equal.in(visible);
            });
  }

  public List<JoinInput> inputs() {
    return inputs;
  }

  public List<EqualColumns> classes() {
    return classes;
  }

  public @Nullable EqualColumns classOf(Column column) {
    return classOfColumn.get(column.id());
  }

  /** In the order in which rows met them. */
  public List<Condition> conditions() {
    return conditions;
  }

  /** What a dependent input's join needs on its left. */
  public Requirement requirementOf(JoinInput input) {
    return requirements.get(input.index());
  }

  /** The tree in its written order, over a replacement for each input. */
  public LogicalPlan asWritten(List<LogicalPlan> replacements) {
    IdentityHashMap<LogicalPlan, LogicalPlan> replaced = new IdentityHashMap<>();
    inputs.forEach(input -> replaced.put(input.plan(), replacements.get(input.index())));
    return replace(root, replaced);
  }

  private static LogicalPlan replace(
      LogicalPlan node, IdentityHashMap<LogicalPlan, LogicalPlan> replaced) {
    LogicalPlan replacement = replaced.get(node);
    return replacement != null ? replacement : node.mapChildren(child -> replace(child, replaced));
  }
}
