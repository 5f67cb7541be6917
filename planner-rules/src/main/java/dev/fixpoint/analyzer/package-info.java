/** The analyzer: its rules, and the walk that applies them. */
@NullMarked
package dev.fixpoint.analyzer;

import org.jspecify.annotations.NullMarked;
