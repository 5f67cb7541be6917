/** Reads commands: one table of how they start, and one reader for each family. */
@NullMarked
package dev.fixpoint.sql.command.syntax;

import org.jspecify.annotations.NullMarked;
