/** What keeps planning bounded: size limits and deadlines. */
@NullMarked
package dev.fixpoint.limit;

import org.jspecify.annotations.NullMarked;
