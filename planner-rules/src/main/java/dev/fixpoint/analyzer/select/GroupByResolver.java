package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.CanonicalForm;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.unresolved.UnresolvedGrouping;
import dev.fixpoint.unresolved.UnresolvedOrdinal;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedStar;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Resolves GROUP BY to distinct keys over the input, and to the sets of them that it stands for.
 */
final class GroupByResolver {
  private static final int MOST_SETS = 65_536;

  private final UnresolvedSelect select;
  private final SelectList list;
  private final ExpressionResolver resolver;
  private final List<Expression> keys = new ArrayList<>();
  private final Map<Expression, Integer> positions = new HashMap<>();

  GroupByResolver(UnresolvedSelect select, SelectList list, ExpressionResolver resolver) {
    this.select = select;
    this.list = list;
    this.resolver = resolver;
  }

  Grouping resolve(QueryScope scope, AnalysisState state) {
    Array<String> all = Array.of("all");
    if (select.isGroupByAll()
        && scope.row().find(all, false) == null
        && scope.aliases().find(all, false) == null) {
      return inferred();
    }
    if (!select.groupBy().exists(UnresolvedGrouping.class::isInstance)) {
      select.groupBy().forEach(key -> positionOf(key(key, scope, state)));
      return Grouping.by(Array.ofAll(keys));
    }
    List<BitSet> sets = List.of(new BitSet());
    for (Expression element : select.groupBy()) {
      sets = product(sets, setsOf(element, scope, state));
    }
    if (keys.size() > Long.SIZE) {
      throw new SqlException(
          "GROUPING_SIZE_LIMIT_EXCEEDED",
          "grouping sets can have at most 64 keys, not " + keys.size());
    }
    Array<Array<Integer>> asPositions =
        Array.ofAll(sets).map(set -> Array.ofAll(set.stream().toArray()));
    return new Grouping(
        Array.ofAll(keys), asPositions, Array.empty(), Faults.anyFailed(Array.ofAll(keys)));
  }

  /** GROUP BY ALL: by every item that holds no aggregate. */
  private Grouping inferred() {
    ColumnSet generated = list.parts().generatedColumns();
    Array<Expression> values =
        list.parts()
            .items()
            .map(item -> list.inlineAliases(item.expression()))
            .filter(value -> !value.references().intersects(generated))
            .appendAll(list.parts().generators().flatMap(this::inputsOf));
    values
        .filter(
            value -> !value.contains(Trait.AGGREGATE_CALL) && !value.contains(Trait.WINDOW_CALL))
        .forEach(this::positionOf);
    if (keys.isEmpty() && values.exists(GroupByResolver::readsColumnOutsideAggregates)) {
      positionOf(
          resolver.fail(
              "UNRESOLVED_ALL_IN_GROUP_BY",
              "the keys cannot be inferred from the select list; name them",
              select.groupBy().head()));
    }
    return Grouping.by(Array.ofAll(keys));
  }

  /** A generator runs after grouping, so it is its arguments that are grouped by. */
  private Array<Expression> inputsOf(Expression generator) {
    return generator.children().filter(argument -> !argument.isFoldable()).map(list::inlineAliases);
  }

  static boolean readsColumnOutsideAggregates(Expression value) {
    return !value
        .transformDown(
            Trait.AGGREGATE_CALL,
            node -> node instanceof AggregateCall ? Literal.nullOf(node.type()) : node)
        .references()
        .isEmpty();
  }

  private Expression key(Expression written, QueryScope scope, AnalysisState state) {
    try {
      if (written instanceof UnresolvedOrdinal ordinal) {
        return state.coercion().settings().has(Switch.NO_GROUP_BY_ORDINAL)
            ? Literal.of(ordinal.position())
            : item(ordinal);
      }
      return allowedAsKey(list.inlineAliases(resolver.resolve(written)));
    } catch (SqlException e) {
      state.faults().report(e, Written.spanOf(written), scope);
      return Faults.failedExpression();
    }
  }

  private Expression item(UnresolvedOrdinal ordinal) {
    if (select.items().exists(UnresolvedStar.class::isInstance)) {
      throw new SqlException(
          "STAR_GROUP_BY_POS", "GROUP BY cannot count the columns of a select list that has a *");
    }
    if (list.isIncomplete()) {
      return Faults.failedExpression();
    }
    Expression value =
        list.inlineAliases(
            list.get(Ordinals.position(ordinal, list.size(), "GROUP_BY_POS_OUT_OF_RANGE"))
                .expression());
    Expression selected = value;
    int generator =
        list.parts().generated().indexWhere(columns -> columns.exists(selected::equals));
    if (generator >= 0 && inputsOf(list.parts().generators().get(generator)).size() == 1) {
      value = inputsOf(list.parts().generators().get(generator)).head();
    }
    if (value.contains(Trait.AGGREGATE_CALL)) {
      throw new SqlException(
          "GROUP_BY_POS_AGGREGATE",
          "column " + ordinal.position() + " holds an aggregate, and so cannot be a key");
    }
    return allowedAsKey(value);
  }

  private Expression allowedAsKey(Expression key) {
    if (key.contains(Trait.AGGREGATE_CALL)) {
      Clause.GROUP_BY.requireAggregatesAllowed();
    }
    if (key.contains(Trait.WINDOW_CALL)) {
      Clause.GROUP_BY.requireWindowsAllowed();
    }
    if (list.usesGenerator(key)) {
      throw new SqlException(
          "UNRESOLVED_COLUMN",
          "a generator in the select list runs after grouping; use LATERAL VIEW to group by its column");
    }

    return key;
  }

  private int positionOf(Expression key) {
    Grouping.requireComparable(key);
    Integer known = positions.putIfAbsent(CanonicalForm.of(key), keys.size());
    if (known == null) {
      keys.add(key);
    }
    return known == null ? keys.size() - 1 : known;
  }

  private List<BitSet> setsOf(Expression element, QueryScope scope, AnalysisState state) {
    if (!(element instanceof UnresolvedGrouping grouping)) {
      BitSet single = new BitSet();
      single.set(positionOf(key(element, scope, state)));
      return List.of(single);
    }
    grouping.listedKeys().forEach(key -> positionOf(key(key, scope, state)));
    Array<List<BitSet>> members = grouping.children().map(member -> setsOf(member, scope, state));
    List<BitSet> none = List.of(new BitSet());
    return switch (grouping.kind()) {
      case SET -> members.foldLeft(none, GroupByResolver::product);
      case GROUPING_SETS -> members.foldLeft(new ArrayList<>(), GroupByResolver::append);
      case ROLLUP ->
          members
              .scanLeft(none, GroupByResolver::product)
              .reverse()
              .foldLeft(new ArrayList<>(), GroupByResolver::append);
      case CUBE ->
          members.foldLeft(
              none, (sets, member) -> product(sets, append(new ArrayList<>(member), none)));
    };
  }

  private static List<BitSet> append(List<BitSet> sets, List<BitSet> more) {
    requireFew((long) sets.size() + more.size());
    sets.addAll(more);
    return sets;
  }

  /** The union of each set on the left with each on the right. */
  private static List<BitSet> product(List<BitSet> left, List<BitSet> right) {
    requireFew((long) left.size() * right.size());
    List<BitSet> unions = new ArrayList<>();
    for (BitSet first : left) {
      for (BitSet second : right) {
        BitSet union = (BitSet) first.clone();
        union.or(second);
        unions.add(union);
      }
    }
    return unions;
  }

  private static void requireFew(long sets) {
    if (sets > MOST_SETS) {
      throw SqlException.limitExceeded(
          "GROUP BY stands for more than " + MOST_SETS + " grouping sets");
    }
  }
}
