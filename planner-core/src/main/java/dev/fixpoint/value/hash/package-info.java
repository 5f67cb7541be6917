/** The hash functions behind {@code hash}, {@code xxhash64} and {@code rand(seed)}. */
@NullMarked
package dev.fixpoint.value.hash;

import org.jspecify.annotations.NullMarked;
