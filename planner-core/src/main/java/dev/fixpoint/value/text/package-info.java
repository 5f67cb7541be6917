/** Algorithms on strings, which count in code points and refuse work that would explode. */
@NullMarked
package dev.fixpoint.value.text;

import org.jspecify.annotations.NullMarked;
