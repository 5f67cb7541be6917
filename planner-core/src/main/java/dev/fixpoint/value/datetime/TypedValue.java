package dev.fixpoint.value.datetime;

import dev.fixpoint.type.DataType;

/** What a literal stands for, where its text decides the type too. */
public record TypedValue(DataType type, Object value) {}
