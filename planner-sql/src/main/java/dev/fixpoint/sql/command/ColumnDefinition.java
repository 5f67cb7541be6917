package dev.fixpoint.sql.command;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * A column of CREATE TABLE or ADD COLUMNS.
 *
 * @param name has several parts if it adds a field to a struct
 * @param generated the expression of GENERATED ALWAYS AS
 * @param constraints those written after the type
 */
public record ColumnDefinition(
    Name name,
    DataType type,
    boolean notNull,
    Option<WrittenExpression> defaultValue,
    Option<WrittenExpression> generated,
    Option<TableColumn.Identity> identity,
    Option<String> comment,
    Array<TableConstraint> constraints) {
  /** The column as its table has it. */
  public TableColumn column() {
    TableColumn plain =
        TableColumn.of(name.last(), type)
            .withNullable(!notNull)
            .withDefault(defaultValue.map(WrittenExpression::sql).getOrNull())
            .withComment(comment.getOrNull());
    return generated
        .map(expression -> plain.withGeneration(expression.sql()))
        .getOrElse(() -> identity.map(plain::withIdentity).getOrElse(plain));
  }
}
