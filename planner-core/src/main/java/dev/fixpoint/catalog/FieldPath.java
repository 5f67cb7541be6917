package dev.fixpoint.catalog;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;

/**
 * A column, or a field at any depth below it. A path may cross arrays of structs: {@code
 * items.price} over {@code ARRAY<STRUCT<price: INT, …>>} is the array of all prices, as in SQL.
 * Where a struct on the way is NULL, so is the field.
 *
 * @param fields empty for the whole column
 */
public record FieldPath(String column, Array<String> fields) {
  public static FieldPath of(String column, String... fields) {
    return new FieldPath(column, Array.of(fields));
  }

  /** The path that an expression reads, if it does nothing else. */
  public static Option<FieldPath> readBy(Expression expression) {
    List<String> fields = new ArrayList<>();
    Expression base = expression;
    for (; isStep(base); base = base.children().head()) {
      fields.add(structOf(base).fields().get(Expressions.positionOf((Call) base)).name());
    }
    return base instanceof Column column
        ? Option.some(new FieldPath(column.name(), Array.ofAll(fields).reverse()))
        : Option.none();
  }

  /** Whether an expression takes one field, which its name alone tells, of its first argument. */
  public static boolean isStep(Expression expression) {
    if (!expression.is(Operator.STRUCT_FIELD) && !expression.isBuiltin("field_of_each")) {
      return false;
    }
    StructType struct = structOf(expression);
    String name = struct.fields().get(Expressions.positionOf((Call) expression)).name();
    return struct.positionsOf(name).size() == 1;
  }

  private static StructType structOf(Expression step) {
    DataType base = step.children().head().type();
    return (StructType) (base instanceof ArrayType array ? array.element() : base);
  }

  @Override
  public String toString() {
    return fields.prepend(column).mkString(".");
  }
}
