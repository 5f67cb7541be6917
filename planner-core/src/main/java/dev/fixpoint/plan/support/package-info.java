/** What the planner's own modules ask about whole plans. */
@NullMarked
package dev.fixpoint.plan.support;

import org.jspecify.annotations.NullMarked;
