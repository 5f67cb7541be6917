package dev.fixpoint.analysis;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.type.DataType;

/** An implicit cast of the expression at a span. */
public record AppliedCoercion(Span span, DataType from, DataType to) {}
