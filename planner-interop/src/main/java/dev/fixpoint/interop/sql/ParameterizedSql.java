package dev.fixpoint.interop.sql;

import dev.fixpoint.type.StructField;
import io.vavr.collection.Array;

/**
 * SQL with a {@code ?} for each use of a parameter, as a JDBC {@code PreparedStatement} takes it.
 *
 * @param parameters one for each {@code ?}, in the order of the text. The optimizer copies, moves
 *     and removes conditions, so a parameter may be listed several times, or not at all.
 */
public record ParameterizedSql(String sql, Array<StructField> parameters) {}
