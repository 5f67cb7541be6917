/** Reads and runs the cases of golden files. */
@NullMarked
package dev.fixpoint.testkit.golden;

import org.jspecify.annotations.NullMarked;
