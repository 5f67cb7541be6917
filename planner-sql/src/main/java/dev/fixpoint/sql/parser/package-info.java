/** From SQL text to unresolved plans and statements. */
@NullMarked
package dev.fixpoint.sql.parser;

import org.jspecify.annotations.NullMarked;
