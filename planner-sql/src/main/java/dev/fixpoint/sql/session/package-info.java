/** Carries out the statements that change a session's tables, views and databases. */
@NullMarked
package dev.fixpoint.sql.session;

import org.jspecify.annotations.NullMarked;
