/** The interactive shell. */
@NullMarked
package dev.fixpoint.cli.shell;

import org.jspecify.annotations.NullMarked;
