/** The settings of a session that decide what a statement means. */
@NullMarked
package dev.fixpoint.settings;

import org.jspecify.annotations.NullMarked;
