/** Where tables and views come from, and who may read them. */
@NullMarked
package dev.fixpoint.catalog;

import org.jspecify.annotations.NullMarked;
