package dev.fixpoint.interop.substrait.message;

import dev.fixpoint.type.DataType;
import io.substrait.proto.AggregateRel;

/** One aggregate of an aggregation. */
public record RelMeasure(AggregateRel.Measure message, DataType type, boolean nullable) {}
