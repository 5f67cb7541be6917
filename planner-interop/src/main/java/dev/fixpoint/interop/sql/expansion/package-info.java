/** Rewrites what an engine lacks in terms of what it has, before a plan is written. */
@NullMarked
package dev.fixpoint.interop.sql.expansion;

import org.jspecify.annotations.NullMarked;
