/** Traces the values of an analyzed plan back to the table columns and fields they come from. */
@NullMarked
package dev.fixpoint.analyzer.lineage;

import org.jspecify.annotations.NullMarked;
