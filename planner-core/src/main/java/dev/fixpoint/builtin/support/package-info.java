/** What several families of built-in functions share: shorthands, operand rules and evaluators. */
@NullMarked
package dev.fixpoint.builtin.support;

import org.jspecify.annotations.NullMarked;
