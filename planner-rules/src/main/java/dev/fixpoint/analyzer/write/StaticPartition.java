package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.UnknownType;
import dev.fixpoint.unresolved.UnresolvedAssignment;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedInsert;
import dev.fixpoint.unresolved.Written;
import dev.fixpoint.write.Assignment;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/** Resolves the PARTITION clause of an INSERT. */
final class StaticPartition {
  private StaticPartition() {}

  /** The clause's constants as literals of their columns' types, in the table's order. */
  static Array<Assignment> resolve(
      UnresolvedInsert.Columns columns, TargetTable target, QueryScope scope, AnalysisState state) {
    if (target.table().isAssumed()) {
      for (UnresolvedAttribute name :
          columns
              .staticPartition()
              .map(UnresolvedAssignment::name)
              .appendAll(columns.dynamicPartition())) {
        state
            .catalogs()
            .assumptions()
            .forEach(
                all -> all.requestPartitionColumn(target.table().name(), name.nameParts().last()));
      }
    }
    columns.dynamicPartition().forEach(name -> partitionColumn(name, target));
    List<Assignment> constants = new ArrayList<>();
    for (UnresolvedAssignment entry : columns.staticPartition()) {
      int position = partitionColumn(entry.name(), target);
      Expression written =
          new ExpressionResolver(state, scope, Clause.ASSIGNMENT).resolve(entry.value());
      if (position >= 0 && !Faults.hasFailed(written)) {
        Span where = Written.spanOf(entry.value());
        try {
          Expression value = constant(written, position, where, target, state.coercion());
          constants.add(new Assignment(position, target.columns().get(position), value));
        } catch (SqlException e) {
          state.faults().report(e, where, scope);
        }
      }
    }
    return Array.ofAll(constants).sortBy(Assignment::position);
  }

  /** As in Spark, the constant goes through text: 1.5 is no int, but '8' is. */
  private static Expression constant(
      Expression written, int position, Span where, TargetTable target, Coercion coercion) {
    Settings settings = coercion.settings();
    Coercion storing =
        coercion.under(
            settings.withAnsi(settings.storeAssignment() != Settings.StoreAssignment.LEGACY));
    Expression cast =
        storing.explicitCast(
            storing.explicitCast(written, DataTypes.STRING), target.columns().get(position).type());
    if (!written.isFoldable()) {
      throw new SqlException("INVALID_PARTITION_SPEC", "a partition's value must be a constant");
    }
    if ("".equals(written.constantValue())) {
      throw new SqlException("INVALID_PARTITION_SPEC", "a partition's value cannot be empty");
    }
    Expression stored = target.given(cast, position, false, where);
    return stored.isFoldable() && !(stored.type() instanceof UnknownType)
        ? new Literal(stored.constantValue(), stored.type())
        : stored;
  }

  private static int partitionColumn(UnresolvedAttribute name, TargetTable target) {
    int position = target.positionOf(name.nameParts().last());
    if (position >= 0 && target.isPartitionColumn(position)) {
      return position;
    }
    target.fail("PARTITIONS_NOT_FOUND", "`" + name + "` is no partition column", name.span());
    return -1;
  }
}
