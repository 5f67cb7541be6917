/** The immutable tree that plans and expressions share. */
@NullMarked
package dev.fixpoint.tree;

import org.jspecify.annotations.NullMarked;
