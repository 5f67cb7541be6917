/** A small SMT solver: linear arithmetic, uninterpreted functions, and quantifiers by instances. */
@NullMarked
package dev.fixpoint.compare.solver;

import org.jspecify.annotations.NullMarked;
