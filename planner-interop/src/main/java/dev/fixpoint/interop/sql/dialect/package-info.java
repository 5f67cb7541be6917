/**
 * The built-in dialects. Each spelling keeps Spark's values and its errors for overflow, division
 * by zero and invalid casts; a use that has no such spelling has none at all, and so is refused.
 */
@NullMarked
package dev.fixpoint.interop.sql.dialect;

import org.jspecify.annotations.NullMarked;
