/** What is known about the data in a table. All of it may be stale, and any part may be missing. */
@NullMarked
package dev.fixpoint.statistics;

import org.jspecify.annotations.NullMarked;
