/** What each command asks for, as plain values. Their queries and expressions are unresolved. */
@NullMarked
package dev.fixpoint.sql.command;

import org.jspecify.annotations.NullMarked;
