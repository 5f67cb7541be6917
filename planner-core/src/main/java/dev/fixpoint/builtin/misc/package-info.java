/** Hashes, ciphers, assertions, and facts about the session. */
@NullMarked
package dev.fixpoint.builtin.misc;

import org.jspecify.annotations.NullMarked;
