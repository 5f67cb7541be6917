/** Steers a search: by what a rule looks for, how far it gets, and what is new in its changes. */
@NullMarked
package dev.fixpoint.testkit.guide;

import org.jspecify.annotations.NullMarked;
