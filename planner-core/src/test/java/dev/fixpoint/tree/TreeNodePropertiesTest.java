package dev.fixpoint.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

@PropertyDefaults(tries = 200, edgeCases = EdgeCasesMode.NONE)
class TreeNodePropertiesTest {
  private static final Column A = new Column(0, "a", DataTypes.BOOLEAN);
  private static final Column B = new Column(1, "b", DataTypes.BOOLEAN);
  private static final UnaryOperator<Expression> A_TO_B = node -> node.equals(A) ? B : node;

  @Provide
  Arbitrary<Expression> trees() {
    Arbitrary<Expression> leaves = Arbitraries.of(A, B, Literal.TRUE, Literal.FALSE);
    return Arbitraries.recursive(
        () -> leaves,
        child ->
            Arbitraries.oneOf(
                leaves,
                child.map(Expressions::not),
                Combinators.combine(child, child).as(Expressions::equal),
                Combinators.combine(child, child, child).as(Case::of)),
        1,
        5);
  }

  @Property(seed = "1")
  void aRewriteThatChangesNothingGivesTheSameObject(@ForAll("trees") Expression tree) {
    assertThat(tree.transformUp(node -> node)).isSameAs(tree);
    assertThat(tree.transformDown(node -> node)).isSameAs(tree);
    assertThat(tree.mapChildren(node -> node)).isSameAs(tree);
    assertThat(tree.withChildren(tree.children().map(node -> node))).isSameAs(tree);
  }

  @Property(seed = "2")
  void aRewriteCopiesOnlyThePathsToWhatItChanges(@ForAll("trees") Expression tree) {
    Array<Expression> rewritten = preOrder(tree.transformUp(A_TO_B));

    assertThat(preOrder(tree).zipWith(rewritten, (old, now) -> old == now))
        .isEqualTo(preOrder(tree).map(node -> !preOrder(node).contains(A)));
    assertThat(rewritten).doesNotContain(A);
  }

  @Property(seed = "3")
  void bothDirectionsAgreeOnARewriteOfLeaves(@ForAll("trees") Expression tree) {
    assertThat(tree.transformDown(A_TO_B)).isEqualTo(tree.transformUp(A_TO_B));
  }

  @Property(seed = "4")
  void skippingByTraitLosesNoRewrite(@ForAll("trees") Expression tree) {
    assertThat(tree.transformUp(Trait.COLUMN, A_TO_B)).isEqualTo(tree.transformUp(A_TO_B));
    assertThat(tree.transformDown(Trait.COLUMN, A_TO_B)).isEqualTo(tree.transformUp(A_TO_B));
  }

  @Property(seed = "5")
  void downVisitsParentsFirstAndUpVisitsThemLast(@ForAll("trees") Expression tree) {
    List<Expression> down = new ArrayList<>();
    List<Expression> up = new ArrayList<>();
    tree.transformDown(recordingIn(down));
    tree.transformUp(recordingIn(up));

    assertThat(down).containsExactlyElementsOf(preOrder(tree));
    assertThat(up).containsExactlyElementsOf(postOrder(tree));
  }

  @Property(seed = "6")
  void whatANodeCachesIsTrueOfItsSubtree(@ForAll("trees") Expression original) {
    Expression tree = original.transformUp(node -> node.equals(A) ? Literal.TRUE : node);
    Array<Expression> nodes = preOrder(tree);

    assertThat(tree.size()).isEqualTo(nodes.size());
    assertThat(tree.height()).isEqualTo(heightOf(tree));
    assertThat(tree.contains(Trait.CASE)).isEqualTo(nodes.exists(Case.class::isInstance));
    assertThat(tree.contains(Trait.COLUMN)).isEqualTo(nodes.contains(B));
    assertThat(tree.references()).isEqualTo(nodes.contains(B) ? ColumnSet.of(B) : ColumnSet.EMPTY);
  }

  @Property(seed = "7")
  void searchesFindWhatAWalkFinds(@ForAll("trees") Expression tree) {
    assertThat(tree.collect(Call.class)).isEqualTo(preOrder(tree).filter(Call.class::isInstance));
    assertThat(tree.exists(A::equals)).isEqualTo(preOrder(tree).contains(A));
  }

  @Property(seed = "8")
  void equalityIsStructural(@ForAll("trees") Expression tree, @ForAll("trees") Expression other) {
    Expression copy =
        tree.transformUp(
            node ->
                node instanceof Column column
                    ? new Column(column.id(), column.name(), column.type())
                    : node);

    assertThat(copy).isEqualTo(tree).hasSameHashCodeAs(tree);
    assertThat(tree.equals(other)).isEqualTo(tree.toString().equals(other.toString()));
  }

  private static UnaryOperator<Expression> recordingIn(List<Expression> visited) {
    return node -> {
      visited.add(node);
      return node;
    };
  }

  private static Array<Expression> preOrder(Expression tree) {
    return tree.children().flatMap(TreeNodePropertiesTest::preOrder).prepend(tree);
  }

  private static Array<Expression> postOrder(Expression tree) {
    return tree.children().flatMap(TreeNodePropertiesTest::postOrder).append(tree);
  }

  private static int heightOf(Expression tree) {
    return 1 + tree.children().map(TreeNodePropertiesTest::heightOf).max().getOrElse(0);
  }
}
