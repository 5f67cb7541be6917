/** What keeps planning bounded: size limits, deadlines, and a stack that deep trees fit in. */
@NullMarked
package dev.fixpoint.limit;

import org.jspecify.annotations.NullMarked;
