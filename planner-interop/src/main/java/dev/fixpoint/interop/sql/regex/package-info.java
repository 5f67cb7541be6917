/** Translates Java's regular expressions for engines that have other kinds. */
@NullMarked
package dev.fixpoint.interop.sql.regex;

import org.jspecify.annotations.NullMarked;
