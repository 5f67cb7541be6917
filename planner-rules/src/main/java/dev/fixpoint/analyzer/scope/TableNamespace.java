package dev.fixpoint.analyzer.scope;

import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.Relation;
import io.vavr.collection.Array;
import java.util.List;

/** A table's columns, found through the index that the table keeps for all queries. */
final class TableNamespace extends Namespace {
  private final Relation relation;
  private final Array<String> qualifier;

  TableNamespace(Relation relation, Array<String> qualifier) {
    this.relation = relation;
    this.qualifier = qualifier;
  }

  @Override
  public boolean isIncomplete() {
    return false;
  }

  @Override
  public int width() {
    return relation.declaredColumns().size();
  }

  @Override
  public Namespace qualifiedAs(Array<String> alias) {
    return new TableNamespace(relation, alias);
  }

  @Override
  void addEntries(List<Entry> all) {
    for (int i = 0; i < width(); i++) {
      all.add(
          Entry.of(
              relation.declaredColumns().get(i), qualifier, relation.table().columns().get(i)));
    }
  }

  @Override
  void addMatches(NameQuery query, List<Entry> found) {
    if (query.matchesQualifier(qualifier)) {
      Array<Integer> positions = relation.table().positionsOf(query.folded());
      for (int i = 0; i < positions.size(); i++) {
        Column column = relation.declaredColumns().get(positions.get(i));
        if (!query.caseSensitive() || query.matchesName(column.name())) {
          found.add(Entry.of(column, qualifier, relation.table().columns().get(positions.get(i))));
        }
      }
    }
  }
}
