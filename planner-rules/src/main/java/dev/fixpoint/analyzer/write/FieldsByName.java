package dev.fixpoint.analyzer.write;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.tree.support.Trees;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;

/**
 * Puts the fields of structs in the order that a column declares, at any depth. The store cast that
 * follows goes by position.
 *
 * <pre>
 * x: struct&lt;lon, lat&gt; for struct&lt;lat, lon&gt;
 *   →  CASE WHEN isnotnull(x) THEN struct(x.lat, x.lon) END
 * </pre>
 */
final class FieldsByName {
  private final boolean caseSensitive;

  private FieldsByName(boolean caseSensitive) {
    this.caseSensitive = caseSensitive;
  }

  /**
   * The value itself if its fields are in order. It throws if one is missing or left over.
   *
   * @param path names the column or field in messages
   */
  static Expression align(Expression value, DataType wanted, String path, boolean caseSensitive) {
    if (!wanted.contains(TypeKind.STRUCT)) {
      return value;
    }
    return DeepStack.callFor(
        wanted.depth(), () -> new FieldsByName(caseSensitive).aligned(value, wanted, path, 0));
  }

  /** The slot is the first that no enclosing lambda uses. */
  private Expression aligned(Expression value, DataType wanted, String path, int slot) {
    if (value.type() instanceof StructType given && wanted instanceof StructType declared) {
      return struct(value, positions(given, declared, path), declared, path, slot);
    }
    if (value.type() instanceof ArrayType given && wanted instanceof ArrayType declared) {
      LambdaVariable element = new LambdaVariable(slot, "element", given.element());
      Expression body = aligned(element, declared.element(), path, slot + 1);
      return body == element ? value : mapped("transform", value, Array.of(element), body);
    }
    if (value.type() instanceof MapType given && wanted instanceof MapType declared) {
      Expression keyed = mapPart(value, given, 0, declared.keyType(), path, slot);
      return mapPart(keyed, (MapType) keyed.type(), 1, declared.valueType(), path, slot);
    }
    return value;
  }

  /** Aligns a map's keys (part 0) or values (part 1). */
  private Expression mapPart(
      Expression map, MapType type, int part, DataType wanted, String path, int slot) {
    Array<LambdaVariable> entry =
        Array.of(
            new LambdaVariable(slot, "key", type.keyType()),
            new LambdaVariable(slot + 1, "value", type.valueType()));
    Expression body = aligned(entry.get(part), wanted, path, slot + 2);
    return body == entry.get(part)
        ? map
        : mapped(part == 0 ? "transform_keys" : "transform_values", map, entry, body);
  }

  private Expression struct(
      Expression value, Array<Integer> positions, StructType declared, String path, int slot) {
    boolean isWrittenOut = value.is(Operator.MAKE_STRUCT);
    boolean mayRepeat = isWrittenOut || isPath(value);
    Expression base = mayRepeat ? value : new LambdaVariable(slot, "row", value.type());
    Array<Expression> given =
        positions.map(at -> isWrittenOut ? value.children().get(at) : Expressions.field(base, at));
    Array<Expression> fields =
        given.zipWith(
            declared.fields(),
            (field, wanted) -> aligned(field, wanted.type(), path + "." + wanted.name(), slot + 1));
    if (positions.equals(Array.range(0, positions.size())) && Trees.same(given, fields)) {
      return value;
    }
    Expression struct = Expressions.struct(declared.fields().map(StructField::name), fields);
    if (isWrittenOut) {
      return struct;
    }
    Expression orNull = Case.of(Expressions.isNotNull(base), struct, Literal.nullOf(struct.type()));
    return mayRepeat ? orNull : let((LambdaVariable) base, value, orNull);
  }

  private static boolean isPath(Expression value) {
    Expression base = value;
    while (base.is(Operator.STRUCT_FIELD)) {
      base = base.children().get(0);
    }
    return base instanceof Column || base instanceof LambdaVariable;
  }

  /** Evaluates a value once for a body that uses it often. */
  private static Expression let(LambdaVariable variable, Expression value, Expression body) {
    Expression one = Expressions.array(value.type(), Array.of(value));
    return Builtins.call("get", mapped("transform", one, Array.of(variable), body), Literal.of(0));
  }

  private static Expression mapped(
      String function, Expression collection, Array<LambdaVariable> variables, Expression body) {
    return Builtins.call(function, collection, new Lambda(variables, body));
  }

  /** For each declared field, its position among the given ones. */
  private Array<Integer> positions(StructType given, StructType declared, String path) {
    Array<Integer> positions =
        declared
            .fields()
            .map(
                field -> {
                  Array<Integer> found =
                      given
                          .positionsOf(field.name())
                          .filter(
                              at ->
                                  !caseSensitive
                                      || given.fields().get(at).name().equals(field.name()));
                  if (found.size() != 1) {
                    throw new SqlException(
                        "INCOMPATIBLE_DATA_FOR_TABLE."
                            + (found.isEmpty() ? "CANNOT_FIND_DATA" : "AMBIGUOUS_COLUMN_NAME"),
                        "the value for `%s` has %s field named `%s`"
                            .formatted(
                                path, found.isEmpty() ? "no" : "more than one", field.name()));
                  }
                  return found.head();
                });
    if (positions.size() < given.fields().size()) {
      int extra = Array.range(0, given.fields().size()).removeAll(positions).head();
      throw new SqlException(
          "INCOMPATIBLE_DATA_FOR_TABLE.EXTRA_STRUCT_FIELDS",
          "`" + path + "` has no field `" + given.fields().get(extra).name() + "`");
    }
    return positions;
  }
}
