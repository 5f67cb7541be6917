/** What run, check and lineage say about a query. */
@NullMarked
package dev.fixpoint.cli.report;

import org.jspecify.annotations.NullMarked;
