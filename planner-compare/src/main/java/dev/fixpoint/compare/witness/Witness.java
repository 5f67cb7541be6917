package dev.fixpoint.compare.witness;

import dev.fixpoint.compare.rows.FilledTables;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows on which two plans differ, and what each plan gives on them. Parent tables come first. */
public record Witness(
    FilledTables tables,
    Array<LogicalPlan> plans,
    Array<Array<List<@Nullable Object>>> results,
    boolean onlyInOrder) {}
