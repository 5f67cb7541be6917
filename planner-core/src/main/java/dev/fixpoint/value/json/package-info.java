/** Reads and writes JSON for the JSON functions. */
@NullMarked
package dev.fixpoint.value.json;

import org.jspecify.annotations.NullMarked;
