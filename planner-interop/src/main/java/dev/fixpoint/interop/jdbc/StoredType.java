package dev.fixpoint.interop.jdbc;

/**
 * The {@linkplain dev.fixpoint.catalog.TableColumn#handle() handle} of a column that was read
 * through JDBC.
 *
 * @param name the database's name for the column's type
 * @param needsCast whether the column's type in a plan is another one, as {@code smallint} is for
 *     an unsigned byte, so that the database must cast the values before it computes with them
 */
public record StoredType(String name, boolean needsCast) {}
