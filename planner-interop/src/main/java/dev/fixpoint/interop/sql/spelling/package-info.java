/**
 * What a dialect consists of: a template for each function and construct, its types and literals.
 */
@NullMarked
package dev.fixpoint.interop.sql.spelling;

import org.jspecify.annotations.NullMarked;
