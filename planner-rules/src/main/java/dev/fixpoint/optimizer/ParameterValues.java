package dev.fixpoint.optimizer;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.OutsideValues;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Gives each value the type of its parameter. A conversion must be exact: the plan compares in the
 * parameter's type, so rounding 18.5 to an int would give other rows than the query with 18.5.
 */
final class ParameterValues {
  private ParameterValues() {}

  /** The listed parameters, and then the others of a plan, such as variables without a value. */
  static Array<StructField> openIn(LogicalPlan plan, Array<StructField> listed) {
    Map<String, StructField> open = new LinkedHashMap<>();
    listed.forEach(parameter -> open.put(parameter.name(), parameter));
    plan.forEachWithSubqueries(
        node -> {
          for (Parameter use : node.expressions().flatMap(root -> root.collect(Parameter.class))) {
            StructField known =
                open.computeIfAbsent(use.name(), name -> new StructField(name, use.type()));
            if (use.type().is(TypeKind.NULL) || !use.type().equals(known.type())) {
              throw new SqlException(
                  "INVALID_PARAMETER_VALUE",
                  "the uses of the parameter "
                      + use
                      + " do not give it one type; cast it, or declare its type");
            }
          }
        });
    return Array.ofAll(open.values());
  }

  static Map<String, Literal> checked(
      Map<String, Literal> values, Array<StructField> parameters, Settings settings) {
    Map<String, Literal> checked = new HashMap<>();
    for (StructField parameter : parameters) {
      Literal value = values.get(parameter.name());
      if (value == null) {
        throw new SqlException(
            "UNBOUND_SQL_PARAMETER", "the parameter :" + parameter.name() + " has no value");
      }
      checked.put(parameter.name(), converted(value, parameter, settings));
    }
    for (String name : values.keySet()) {
      if (!checked.containsKey(name)) {
        throw new SqlException(
            "INVALID_PARAMETER_VALUE", "the statement has no parameter :" + name);
      }
    }
    return checked;
  }

  private static Literal converted(Literal given, StructField parameter, Settings settings) {
    DataType from = given.type().inQueries();
    DataType to = parameter.type();
    Literal value;
    try {
      value = new Literal(OutsideValues.value(given.value(), given.type()), from);
    } catch (IllegalArgumentException e) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE",
          "the parameter :" + parameter.name() + " is " + e.getMessage(),
          e);
    }
    Object original = value.value();
    if (original == null || from.equals(to)) {
      return new Literal(original, to);
    }
    boolean isParsed = from.is(TypeKind.STRING) && isDateOrTime(to);
    if (isParsed || areOfOneFamily(from, to)) {
      Literal result = tryCast(value, to, settings);
      if (!result.isNull() && (isParsed || tryCast(result, from, settings).equals(value))) {
        return result;
      }
    }
    throw new SqlException(
        "INVALID_PARAMETER_VALUE",
        "the parameter :"
            + parameter.name()
            + " has the type "
            + to
            + ", which cannot hold the "
            + from
            + " "
            + value);
  }

  private static boolean isDateOrTime(DataType type) {
    return type.is(TypeKind.DATE)
        || type.is(TypeKind.TIME)
        || type.is(TypeKind.TIMESTAMP)
        || type.is(TypeKind.TIMESTAMP_NTZ);
  }

  private static boolean areOfOneFamily(DataType from, DataType to) {
    return from.contains(TypeKind.STRING) == to.contains(TypeKind.STRING)
        && Coercion.ANSI.commonType(from, to).isDefined();
  }

  /** NULL also where the cast does not exist, or depends on the clock, as that of 'today' does. */
  private static Literal tryCast(Literal value, DataType type, Settings settings) {
    if (!Casts.canCast(value.type(), type)) {
      return Literal.nullOf(type);
    }
    Expression cast = Casts.of(value, type, Cast.Mode.TRY, settings);
    return new Literal(cast.isFoldable() ? cast.constantValue() : null, type);
  }
}
