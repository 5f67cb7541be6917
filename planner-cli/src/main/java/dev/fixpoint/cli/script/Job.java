package dev.fixpoint.cli.script;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;

/** A query that was analyzed without a fault, and what a report needs to go on with it. */
public record Job(
    ScriptStatement statement, Query query, Planner planner, QueryContext context, Trace trace) {}
