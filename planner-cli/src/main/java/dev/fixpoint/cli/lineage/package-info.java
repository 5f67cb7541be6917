/** Lineage as the command line prints it: for each statement, and as one graph for a script. */
@NullMarked
package dev.fixpoint.cli.lineage;

import org.jspecify.annotations.NullMarked;
