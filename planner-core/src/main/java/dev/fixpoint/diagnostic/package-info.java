/** Source positions, and the classified errors that every layer reports. */
@NullMarked
package dev.fixpoint.diagnostic;

import org.jspecify.annotations.NullMarked;
