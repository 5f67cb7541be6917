/** Variants as JSON, paths into them, and changes at a path. */
@NullMarked
package dev.fixpoint.value.variant;

import org.jspecify.annotations.NullMarked;
