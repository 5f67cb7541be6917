/** The nodes of resolved logical plans. */
@NullMarked
package dev.fixpoint.plan;

import org.jspecify.annotations.NullMarked;
