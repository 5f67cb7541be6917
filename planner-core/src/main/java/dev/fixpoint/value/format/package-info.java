/** SQL values as JSON and CSV, and back. */
@NullMarked
package dev.fixpoint.value.format;

import org.jspecify.annotations.NullMarked;
