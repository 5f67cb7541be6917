package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AssumedColumns;
import dev.fixpoint.expr.Column;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedInsert;
import io.vavr.collection.Array;
import java.util.HashSet;
import java.util.Set;

/** Pairs up the columns of an INSERT whose target, or a table under whose star, is assumed. */
final class AssumedInsert {
  private AssumedInsert() {}

  /** The same INSERT, with as many columns in its list as in its query. */
  static UnresolvedInsert paired(
      UnresolvedInsert insert, LogicalPlan query, TargetTable target, AnalysisState state) {
    UnresolvedInsert.Columns columns = insert.columns();
    LogicalPlan source;
    if (target.table().isAssumed() && columns.listed().isEmpty()) {
      source = AssumedColumns.withOneMarker(query, state);
      Array<String> names = namesFrom(source, columns);
      target.assume(names);
      Array<UnresolvedAttribute> listed =
          names.map(name -> new UnresolvedAttribute(Array.of(name), insert.target().span()));
      columns =
          new UnresolvedInsert.Columns(
              listed,
              false,
              columns.staticPartition(),
              columns.dynamicPartition(),
              columns.computed());
    } else {
      Array<String> names =
          columns.listed().isEmpty()
              ? new InsertColumns(insert, target)
                  .byPosition()
                  .map(position -> target.columns().get(position).name())
              : columns.listed().map(name -> name.nameParts().last());
      source = AssumedColumns.filling(names, query, state);
    }
    return new UnresolvedInsert(
        insert.target(), columns, insert.replacement(), source, insert.span());
  }

  /** The query's own names, but the last ones are those of the dynamic partition columns. */
  private static Array<String> namesFrom(LogicalPlan query, UnresolvedInsert.Columns columns) {
    Array<String> names = query.output().map(Column::name);
    if (!AssumedColumns.hasMarker(query) && !columns.byName()) {
      Array<String> dynamic = columns.dynamicPartition().map(name -> name.nameParts().last());
      names = names.dropRight(dynamic.size()).appendAll(dynamic);
    }
    Set<String> taken = new HashSet<>();
    columns
        .staticPartition()
        .forEach(entry -> taken.add(NameIndex.fold(entry.name().nameParts().last())));
    return names.zipWithIndex(
        (name, i) -> taken.add(NameIndex.fold(name)) ? name : "col" + (i + 1));
  }
}
