/** The commands and their options. */
@NullMarked
package dev.fixpoint.cli;

import org.jspecify.annotations.NullMarked;
