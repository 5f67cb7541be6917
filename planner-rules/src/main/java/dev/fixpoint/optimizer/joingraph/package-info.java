/** The inputs and predicates of a tree of joins, free of their order. */
@NullMarked
package dev.fixpoint.optimizer.joingraph;

import org.jspecify.annotations.NullMarked;
