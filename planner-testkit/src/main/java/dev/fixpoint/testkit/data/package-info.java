/** The tables and rows of a test case. */
@NullMarked
package dev.fixpoint.testkit.data;

import org.jspecify.annotations.NullMarked;
