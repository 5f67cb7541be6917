package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.ReadOptions;
import dev.fixpoint.catalog.TimeTravel;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.unresolved.UnresolvedRelation;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Computes how a relation is to be read, and refuses time travel where there is no history. */
final class TimeTravels {
  private TimeTravels() {}

  static ReadOptions readOptionsOf(
      UnresolvedRelation relation, QueryScope scope, AnalysisState state) {
    if (relation.expressions().isEmpty()) {
      return relation.read();
    }
    Expression written = relation.timestamp().get();
    Expression value =
        new ExpressionResolver(state, scope.withRow(Namespace.of(Array.empty())), Clause.FROM)
            .resolve(written);
    if (Faults.hasFailed(value)) {
      return relation.read();
    }
    if (value.contains(Trait.SUBQUERY) || value instanceof Parameter) {
      throw SqlException.unsupported(
          "a subquery or a parameter without a value in TIMESTAMP AS OF");
    }
    Instant instant =
        value.references().isEmpty() && value.isDeterministic()
            ? instantOf(value, state.coercion().settings())
            : null;
    if (instant == null) {
      throw new SqlException(
          "INVALID_TIME_TRAVEL_TIMESTAMP_EXPR",
          "TIMESTAMP AS OF needs a constant date or timestamp",
          Written.spanOf(written));
    }
    return new ReadOptions(
        Option.some(new TimeTravel.Timestamp(instant)), relation.read().options());
  }

  /** As in Spark, "now" is the time of analysis. */
  private static @Nullable Instant instantOf(Expression value, Settings settings) {
    return !Casts.canCast(value.type(), DataTypes.TIMESTAMP)
        ? null
        : (Instant) Casts.of(value, DataTypes.TIMESTAMP, Cast.Mode.TRY, settings).constantValue();
  }

  static void requireNone(UnresolvedRelation relation, String what) {
    if (relation.read().timeTravel().isDefined() || !relation.expressions().isEmpty()) {
      throw new SqlException(
          "UNSUPPORTED_FEATURE.TIME_TRAVEL",
          "`"
              + String.join(".", relation.nameParts())
              + "` is "
              + what
              + ", which has no earlier versions");
    }
  }
}
