/** Writes a plan as one SQL query for another engine. */
@NullMarked
package dev.fixpoint.interop.sql;

import org.jspecify.annotations.NullMarked;
