/** Describes a fault to the author of the rule. */
@NullMarked
package dev.fixpoint.testkit.report;

import org.jspecify.annotations.NullMarked;
