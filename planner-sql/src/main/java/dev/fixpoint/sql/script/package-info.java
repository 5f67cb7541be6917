/** What a script holds besides SQL: variables to substitute, and the cells of a notebook. */
@NullMarked
package dev.fixpoint.sql.script;

import org.jspecify.annotations.NullMarked;
