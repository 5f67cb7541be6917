/** Catalogs that are read from a database through JDBC. */
@NullMarked
package dev.fixpoint.interop.jdbc;

import org.jspecify.annotations.NullMarked;
