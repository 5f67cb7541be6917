/** How functions are declared, looked up and bound to their arguments. */
@NullMarked
package dev.fixpoint.function;

import org.jspecify.annotations.NullMarked;
