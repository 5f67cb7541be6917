/** The analyzer's settings, and what it keeps track of while it analyzes one query. */
@NullMarked
package dev.fixpoint.analyzer.context;

import org.jspecify.annotations.NullMarked;
