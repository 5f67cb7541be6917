/** Reads and writes JSON for the JSON functions. */
@NullMarked
package dev.fixpoint.json;

import org.jspecify.annotations.NullMarked;
