/** Where to start: the {@link dev.fixpoint.sql.Planner}, and sessions that run scripts. */
@NullMarked
package dev.fixpoint.sql;

import org.jspecify.annotations.NullMarked;
