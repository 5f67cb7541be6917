package dev.fixpoint.rule;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What holds of every resolved plan: each reference is produced below it or by an enclosing query,
 * ids are unique, types agree, and aggregate, window and generator calls stand only in their nodes.
 * A rule must also leave the plan's output as it was.
 */
public final class PlanInvariants {
  private final List<String> violations = new ArrayList<>();
  private final Set<Integer> definedIds = new HashSet<>();
  private final Map<Integer, Column> definitions = new HashMap<>();
  private final Map<Integer, LogicalPlan> visibleCtes = new HashMap<>();

  private PlanInvariants() {}

  /** What is wrong with a whole plan; empty if nothing is. */
  public static Array<String> violations(LogicalPlan plan) {
    if (!plan.isResolved()) {
      return Array.of("the plan is not resolved");
    }
    PlanInvariants check = new PlanInvariants();
    DeepStack.callFor(plan.height(), () -> check.visit(plan, ColumnSet.EMPTY));
    return Array.ofAll(check.violations);
  }

  /** Fails, naming the rule, if its change broke an invariant. Unresolved plans have none. */
  public static void check(RuleChange change) {
    boolean wasResolved = change.before().isResolved();
    if (!wasResolved && !change.after().isResolved()) {
      return;
    }
    Array<String> broken = violations(change.after());
    if (wasResolved
        && broken.isEmpty()
        && !schemaOf(change.before()).equals(schemaOf(change.after()))) {
      broken =
          Array.of(
              "the output " + schemaOf(change.before()) + " became " + schemaOf(change.after()));
    }
    if (!broken.isEmpty()) {
      throw SqlException.internal(
          "rule "
              + change.rule()
              + " of batch "
              + change.batch()
              + " broke the plan: "
              + broken.mkString("; ")
              + "\nbefore:\n"
              + change.before()
              + "after:\n"
              + change.after());
    }
  }

  private static String schemaOf(LogicalPlan plan) {
    return plan.output().map(column -> column + " " + column.type()).mkString("[", ", ", "]");
  }

  private PlanInvariants visit(LogicalPlan node, ColumnSet outer) {
    visitChildren(node, outer);
    ColumnSet visible = node.inputSet().union(outer);
    node.subqueries().forEach(plan -> visit(plan, visible));
    for (Expression root : node.expressions()) {
      root.forEach(expression -> checkExpression(node, root, expression, visible));
    }
    PlanIds.forEachDefinedBy(
        node, id -> require(definedIds.add(id), node, () -> "defines #" + id + " again"));
    node.declaredColumns().forEach(column -> definitions.put(column.id(), column));
    checkNode(node);
    return this;
  }

  private void visitChildren(LogicalPlan node, ColumnSet outer) {
    if (node instanceof With with) {
      visit(with.definition(), outer);
      visitWithCte(with.id(), with.definition(), with.body(), outer);
    } else if (node instanceof RecursiveUnion union) {
      visit(union.anchor(), outer);
      visitWithCte(union.id(), union, union.step(), outer);
    } else if (node instanceof LateralJoin join) {
      visit(join.left(), outer);
      visit(join.right(), outer.union(join.left().outputSet()));
    } else {
      node.children().forEach(child -> visit(child, outer));
    }
  }

  private void visitWithCte(int id, LogicalPlan cte, LogicalPlan user, ColumnSet outer) {
    visibleCtes.put(id, cte);
    visit(user, outer);
    visibleCtes.remove(id);
  }

  private void checkExpression(
      LogicalPlan node, Expression root, Expression expression, ColumnSet visible) {
    if (expression instanceof Column column) {
      Column defined = definitions.get(column.id());
      require(
          visible.contains(column),
          node,
          () -> "uses " + column + ", which is not produced below it");
      require(
          defined == null
              || (defined.name().equals(column.name()) && defined.type().equals(column.type())),
          node,
          () -> "uses " + column + " under another name or type than it has");
    } else if (expression instanceof Alias alias) {
      require(alias == root, node, () -> "has the alias " + alias + " inside an expression");
      require(
          alias.type().equals(alias.expression().type()),
          node,
          () -> "gives " + alias + " a value of another type");
      definitions.put(alias.column().id(), alias.column());
    } else if (expression instanceof Subquery subquery) {
      require(fitsItsPlan(subquery), node, () -> "has a subquery with other columns than it needs");
    } else if (expression instanceof AggregateCall
        || expression instanceof WindowCall
        || expression instanceof GeneratorCall) {
      Expression top = root instanceof Alias alias ? alias.expression() : root;
      require(
          top == expression && isHomeOf(expression, node),
          node,
          () -> "cannot compute " + expression + " there");
    } else {
      require(
          haveOneType(operandsOfOneType(expression)), node, () -> "mixes types in " + expression);
    }
  }

  private static boolean fitsItsPlan(Subquery subquery) {
    Array<Column> columns = subquery.plan().output();
    return switch (subquery.kind()) {
      case EXISTS -> true;
      case SCALAR -> columns.size() == 1;
      case IN ->
          subquery
              .operands()
              .corresponds(
                  columns,
                  (value, column) ->
                      value.type().equals(column.type()) || value.type().contains(TypeKind.STRUCT));
    };
  }

  private static boolean isHomeOf(Expression call, LogicalPlan node) {
    return node.contains(Trait.FOREIGN)
        || (call instanceof AggregateCall
            && (node instanceof Aggregate || node instanceof GroupingSets))
        || (call instanceof WindowCall && node instanceof Window)
        || (call instanceof GeneratorCall && node instanceof Generate);
  }

  private static Array<Expression> operandsOfOneType(Expression expression) {
    if (expression instanceof Connective) {
      return expression.children().append(Literal.TRUE);
    }
    if (expression instanceof Case choice) {
      return Array.tabulate(choice.branchCount(), choice::result).append(choice.otherwise());
    }
    if (expression instanceof Call call
        && (call.operator().isComparison() || call.is(Operator.IN) || call.is(Operator.COALESCE))) {
      // Structs are compared by position, whatever their fields are called.
      return call.argument(0).type().contains(TypeKind.STRUCT) ? Array.empty() : call.arguments();
    }
    return Array.empty();
  }

  private static boolean haveOneType(Array<Expression> operands) {
    return operands.forAll(operand -> operand.type().equals(operands.head().type()));
  }

  private void checkNode(LogicalPlan node) {
    if (node instanceof Filter || node instanceof JoinPlan) {
      require(
          node.expressions().forAll(test -> test.type().is(TypeKind.BOOLEAN)),
          node,
          () -> "has a condition that is not boolean");
    } else if (node instanceof Project || node instanceof Aggregate) {
      require(node.outputSet().size() == node.output().size(), node, () -> "gives a column twice");
      require(
          node.expressions()
              .forAll(
                  entry ->
                      entry instanceof Alias
                          || (entry instanceof Column column && node.inputSet().contains(column))),
          node,
          () -> "has an entry that is neither an alias nor a column of its child");
    } else if (node instanceof CombiningPlan) {
      node.children().forEach(input -> requireTypesOf(input.output(), node));
    } else if (node instanceof Values values) {
      values.rows().forEach(row -> requireTypesOf(row, node));
    } else if (node instanceof Window window) {
      require(
          Array.range(0, window.functions().size())
              .forAll(i -> window.call(i).sharesWindowWith(window.call(0))),
          node,
          () -> "has functions over different windows");
    } else if (node instanceof CteRef ref) {
      LogicalPlan cte = visibleCtes.get(ref.cteId());
      require(
          cte != null && ColumnSet.of(ref.sources()).isSubsetOf(cte.outputSet()),
          node,
          () -> "reads what no enclosing With defines");
      requireTypesOf(ref.sources(), node);
    } else if (node instanceof RecursiveRef ref) {
      LogicalPlan union = visibleCtes.get(ref.unionId());
      require(union != null, node, () -> "is outside its RecursiveUnion");
      requireTypesOf(union == null ? ref.output() : union.output(), node);
    }
  }

  private void requireTypesOf(Array<? extends Expression> values, LogicalPlan node) {
    Array<DataType> types = values.map(Expression::type);
    require(
        types.equals(node.output().map(Column::type)),
        node,
        () -> "takes values of other types: " + types.mkString(", "));
  }

  private void require(boolean holds, LogicalPlan node, Supplier<String> otherwise) {
    if (!holds) {
      violations.add(node.label() + " " + otherwise.get());
    }
  }
}
