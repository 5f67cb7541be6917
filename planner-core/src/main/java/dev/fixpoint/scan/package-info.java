/**
 * Scans whose source takes over work, and what a condition says about the values of each column.
 */
@NullMarked
package dev.fixpoint.scan;

import org.jspecify.annotations.NullMarked;
