/** The parts of a SQL query, and their layout as text. It knows neither plans nor engines. */
@NullMarked
package dev.fixpoint.interop.sql.syntax;

import org.jspecify.annotations.NullMarked;
