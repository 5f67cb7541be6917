package dev.fixpoint.builtin.conversion;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.ANY_STRUCT;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.TypePattern;
import dev.fixpoint.value.format.Csv;
import io.vavr.collection.Array;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions that read and write a line of CSV. */
public final class CsvFunctions {
  private static final TypePattern TEXT = TypeFamily.exactly(STRING);

  private CsvFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        named("from_csv").overload(takes(TEXT, ANY).optional(ANY), CsvFunctions::fromCsv),
        named("to_csv")
            .overload(
                takes(ANY_STRUCT.casting(DataTypes.struct(), TypeKind.NULL)).optional(ANY),
                CsvFunctions::toCsv),
        named("schema_of_csv").overload(takes(TEXT).optional(ANY), CsvFunctions::schemaOf));
  }

  private static Expression schemaOf(CallSite call) {
    String schema = csv(call, 1).inferSchema((String) call.nonNullConstant(0));
    if (schema.contains("TIMESTAMP") && call.settings().has(Switch.TIMESTAMPS_WITHOUT_ZONE)) {
      throw SqlException.unsupported("inferring a timestamp under timestampType=TIMESTAMP_NTZ");
    }
    return Literal.of(schema);
  }

  private static Csv csv(CallSite call, int options) {
    return new Csv(FormatArguments.options(call, options));
  }

  private static Expression fromCsv(CallSite call) {
    if (!(FormatArguments.schema(call) instanceof StructType schema)) {
      throw new SqlException("INVALID_SCHEMA", "the schema of `from_csv` must be a struct");
    }
    Function<String, @Nullable Object> reader = csv(call, 2).reader(schema);
    return FormatArguments.bound(call, schema, values -> reader.apply(values.string(0)));
  }

  private static Expression toCsv(CallSite call) {
    if (call.type(0).contains(TypeKind.VARIANT)) {
      throw call.mismatch("a field of CSV cannot be a variant");
    }
    Csv csv = csv(call, 1);
    return FormatArguments.bound(
        call, STRING, values -> csv.write(values.list(0), (StructType) values.type(0)));
  }
}
