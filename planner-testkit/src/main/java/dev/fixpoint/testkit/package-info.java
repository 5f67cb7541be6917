/** Tests for rules: properties on generated plans, and golden files. */
@NullMarked
package dev.fixpoint.testkit;

import org.jspecify.annotations.NullMarked;
