/** Makes a plan and its rows smaller while they still show a fault. */
@NullMarked
package dev.fixpoint.testkit.shrink;

import org.jspecify.annotations.NullMarked;
