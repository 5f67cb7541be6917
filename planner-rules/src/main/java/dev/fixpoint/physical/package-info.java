/** What an engine needs to know or rewrite on the way from an optimized plan to a physical one. */
@NullMarked
package dev.fixpoint.physical;

import org.jspecify.annotations.NullMarked;
