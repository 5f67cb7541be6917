/** The hash functions behind {@code hash} and {@code xxhash64}. */
@NullMarked
package dev.fixpoint.hash;

import org.jspecify.annotations.NullMarked;
