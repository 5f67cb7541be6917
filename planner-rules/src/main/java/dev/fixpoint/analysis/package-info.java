/** What analysis is told about a query, and what it finds out. */
@NullMarked
package dev.fixpoint.analysis;

import org.jspecify.annotations.NullMarked;
