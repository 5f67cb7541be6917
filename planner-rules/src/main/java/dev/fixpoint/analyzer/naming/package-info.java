/** The names that Spark makes up for columns without an alias. */
@NullMarked
package dev.fixpoint.analyzer.naming;

import org.jspecify.annotations.NullMarked;
