package dev.fixpoint.builtin.conversion;

import static dev.fixpoint.function.ScalarFunction.named;

import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.value.text.XPaths;
import io.vavr.collection.Array;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Functions that select from XML text. Each is NULL if the text or the path is empty. */
public final class XPathFunctions {
  private XPathFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        selecting(named("xpath"), DataTypes.array(DataTypes.STRING), XPaths::values),
        selecting(named("xpath_string"), DataTypes.STRING, XPaths::text),
        selecting(named("xpath_boolean"), DataTypes.BOOLEAN, XPaths::truth),
        numeric(named("xpath_short"), DataTypes.SMALLINT, Double::shortValue),
        numeric(named("xpath_int"), DataTypes.INT, Double::intValue),
        numeric(named("xpath_long"), DataTypes.BIGINT, Double::longValue),
        numeric(named("xpath_float"), DataTypes.FLOAT, Double::floatValue),
        numeric(named("xpath_double", "xpath_number"), DataTypes.DOUBLE, Double::doubleValue));
  }

  private static SqlFunction numeric(
      ScalarFunction function, DataType type, Function<Double, Object> narrow) {
    return selecting(function, type, (xml, path) -> narrow.apply(XPaths.number(xml, path)));
  }

  private static SqlFunction selecting(
      ScalarFunction function, DataType type, BiFunction<String, String, Object> select) {
    return function
        .propagatesNull()
        .check(call -> call.constant(1))
        .overload(
            DataTypes.STRING,
            DataTypes.STRING,
            type,
            (String xml, String path) ->
                xml.isEmpty() || path.isEmpty() ? null : select.apply(xml, path));
  }
}
