package dev.fixpoint.analysis;

import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * All that is known about one query. It is immutable, and Fixpoint alone implements it.
 *
 * <p>Positions are UTF-16 offsets in the text that the query was read from. Questions by position
 * are answered for a query with faults too, as far as it could be understood.
 */
public interface Analysis {
  /** Every independent fault, in source order. */
  Array<Diagnostic> diagnostics();

  default boolean isValid() {
    return diagnostics().isEmpty();
  }

  /**
   * The analyzed plan. If the query has faults, this throws a {@link SqlException} with them all.
   */
  LogicalPlan plan();

  /** The output columns. It throws as {@link #plan} does. */
  default Array<Column> columns() {
    return plan().output();
  }

  /** Where the values of the result or the target come from. It throws as {@link #plan} does. */
  default Lineage lineage() {
    return lineage(Deadline.NONE);
  }

  /** Lineage is computed on each call, so it has a deadline of its own. */
  Lineage lineage(Deadline deadline);

  /** The tables that the query reads, through views too, in the order of their first use. */
  Array<Table> tables();

  /** The views that the query uses, through other views too. */
  Array<View> views();

  /** The SQL functions that the query calls, through views and other functions too. */
  default Array<StoredFunction> functions() {
    return Array.empty();
  }

  /** The variables that the query reads, in lower case. */
  default Array<String> variables() {
    return Array.empty();
  }

  /** The parameter markers in the order of their first use; void where nothing implies a type. */
  Array<StructField> parameters();

  /** The innermost expression at a position. */
  Option<TypedSpan> expressionAt(int offset);

  /** The table column behind the reference at a position; none if its value is computed. */
  Option<ColumnOrigin> columnAt(int offset);

  /** The full name of the column that the reference at a position means. */
  Option<String> qualifiedNameAt(int offset);

  /** The row type of the innermost FROM item or query at a position. */
  Option<StructType> rowTypeAt(int offset);

  /** What names resolve against in the innermost clause at a position. */
  Option<Scope> scopeAt(int offset);

  /** The implicit casts, in source order. */
  Array<AppliedCoercion> coercions();

  /** The query blocks, in source order. */
  Array<QueryBlock> blocks();
}
