/** Input files, output streams, colour, tables and JSON. */
@NullMarked
package dev.fixpoint.cli.io;

import org.jspecify.annotations.NullMarked;
