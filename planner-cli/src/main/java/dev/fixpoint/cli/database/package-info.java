/** The database that {@code --jdbc} names, and keeping its password out of sight. */
@NullMarked
package dev.fixpoint.cli.database;

import org.jspecify.annotations.NullMarked;
