/** What code that walks trees leans on: a stack for deep ones, and maps that keep identity. */
@NullMarked
package dev.fixpoint.tree.support;

import org.jspecify.annotations.NullMarked;
