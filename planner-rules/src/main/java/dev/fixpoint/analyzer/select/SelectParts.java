package dev.fixpoint.analyzer.select;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a SELECT still has to compute above its input. Any part may use the column of an item.
 *
 * @param generators the generators whose columns are among the items
 * @param generated for each generator, its columns
 * @param having TRUE if there is none, as for {@code qualify}
 */
record SelectParts(
    Array<NamedExpression> items,
    Array<Expression> generators,
    Array<Array<Column>> generated,
    Expression having,
    Expression qualify,
    Array<SortOrder> orderBy) {

  static SelectParts of(Array<NamedExpression> items) {
    return new SelectParts(
        items, Array.empty(), Array.empty(), Literal.TRUE, Literal.TRUE, Array.empty());
  }

  SelectParts withItems(Array<NamedExpression> others) {
    return new SelectParts(others, generators, generated, having, qualify, orderBy);
  }

  SelectParts withHaving(Expression condition) {
    return new SelectParts(items, generators, generated, condition, qualify, orderBy);
  }

  SelectParts withQualify(Expression condition) {
    return new SelectParts(items, generators, generated, having, condition, orderBy);
  }

  SelectParts withOrderBy(Array<SortOrder> keys) {
    return new SelectParts(items, generators, generated, having, qualify, keys);
  }

  SelectParts withoutGenerator(int position) {
    return new SelectParts(
        items,
        generators.removeAt(position),
        generated.removeAt(position),
        having,
        qualify,
        orderBy);
  }

  ColumnSet generatedColumns() {
    return ColumnSet.of(generated.flatMap(columns -> columns));
  }

  /** Rewrites the items by one function, and all else by another. */
  SelectParts map(UnaryOperator<NamedExpression> onItem, UnaryOperator<Expression> onOther) {
    return new SelectParts(
        Trees.map(items, onItem),
        Trees.map(generators, onOther),
        generated,
        onOther.apply(having),
        onOther.apply(qualify),
        Trees.map(orderBy, key -> key.withKey(onOther.apply(key.key()))));
  }

  /** The generators and the clauses after the select list. */
  Array<Expression> others() {
    List<Expression> all = new ArrayList<>();
    generators.forEach(all::add);
    all.add(having);
    all.add(qualify);
    orderBy.forEach(key -> all.add(key.key()));
    return Array.ofAll(all);
  }

  boolean contain(Trait trait) {
    return anyContains(items, trait)
        || anyContains(generators, trait)
        || having.contains(trait)
        || qualify.contains(trait)
        || anyContains(orderBy, trait);
  }

  static boolean anyContains(Array<? extends Expression> expressions, Trait trait) {
    boolean found = false;
    for (int i = 0; !found && i < expressions.size(); i++) {
      found = expressions.get(i).contains(trait);
    }
    return found;
  }
}
