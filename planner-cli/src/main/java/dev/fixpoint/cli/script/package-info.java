/** Runs a script statement by statement, and prints what becomes of each. */
@NullMarked
package dev.fixpoint.cli.script;

import org.jspecify.annotations.NullMarked;
