/** SQL values as JSON and CSV, and back. */
@NullMarked
package dev.fixpoint.format;

import org.jspecify.annotations.NullMarked;
