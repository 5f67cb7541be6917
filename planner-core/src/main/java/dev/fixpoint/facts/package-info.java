/** What is known about a plan's rows without running it. */
@NullMarked
package dev.fixpoint.facts;

import org.jspecify.annotations.NullMarked;
