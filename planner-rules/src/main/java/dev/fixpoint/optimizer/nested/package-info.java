/** Rules that leave out the fields of structs that nothing reads. */
@NullMarked
package dev.fixpoint.optimizer.nested;

import org.jspecify.annotations.NullMarked;
