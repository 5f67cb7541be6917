/** The file in which statistics are stored. */
@NullMarked
package dev.fixpoint.statistics.file;

import org.jspecify.annotations.NullMarked;
