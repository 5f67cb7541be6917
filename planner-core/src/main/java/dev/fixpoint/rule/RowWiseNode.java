package dev.fixpoint.rule;

/**
 * An engine's node with one child that treats each row on its own: it gives that row any number of
 * times, with all of the child's columns, whichever those are, and perhaps with more. A correlated
 * subquery that holds it can then be unnested.
 */
public interface RowWiseNode {}
