package dev.fixpoint.cli.script;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Request;

/** A query that was analyzed without a fault, and what a report needs to go on with it. */
public record Job(Span statement, Query query, Planner planner, Request request, Trace trace) {}
