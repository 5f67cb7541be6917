package dev.fixpoint.analyzer;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.AppliedCoercion;
import dev.fixpoint.analysis.ColumnOrigin;
import dev.fixpoint.analysis.Lineage;
import dev.fixpoint.analysis.QueryBlock;
import dev.fixpoint.analysis.Scope;
import dev.fixpoint.analysis.TypedSpan;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** The analysis of a query that could not be parsed, or was denied: its faults, and no answers. */
public record RefusedAnalysis(Array<Diagnostic> diagnostics) implements Analysis {
  @Override
  public LogicalPlan plan() {
    throw new SqlException(diagnostics);
  }

  @Override
  public Lineage lineage(Deadline deadline) {
    throw new SqlException(diagnostics);
  }

  @Override
  public Array<Table> tables() {
    return Array.empty();
  }

  @Override
  public Array<View> views() {
    return Array.empty();
  }

  @Override
  public Array<StructField> parameters() {
    return Array.empty();
  }

  @Override
  public Option<TypedSpan> expressionAt(int offset) {
    return Option.none();
  }

  @Override
  public Option<ColumnOrigin> columnAt(int offset) {
    return Option.none();
  }

  @Override
  public Option<String> qualifiedNameAt(int offset) {
    return Option.none();
  }

  @Override
  public Option<StructType> rowTypeAt(int offset) {
    return Option.none();
  }

  @Override
  public Option<Scope> scopeAt(int offset) {
    return Option.none();
  }

  @Override
  public Array<AppliedCoercion> coercions() {
    return Array.empty();
  }

  @Override
  public Array<QueryBlock> blocks() {
    return Array.empty();
  }
}
