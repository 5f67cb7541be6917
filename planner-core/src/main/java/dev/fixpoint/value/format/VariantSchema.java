package dev.fixpoint.value.format;

import dev.fixpoint.cast.Coercion;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.Variant;
import dev.fixpoint.value.number.Decimals;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The type that fits all of some variants, as {@code schema_of_variant} writes it. */
public final class VariantSchema {
  /** Void until something is added, and variant once two things do not merge. */
  private DataType scalar = DataTypes.NULL;

  private @Nullable VariantSchema element;
  private @Nullable SortedMap<String, VariantSchema> fields;

  public VariantSchema add(Variant variant) {
    if (variant.isArray()) {
      element = element == null ? new VariantSchema() : element;
      for (Variant each : variant.elements()) {
        element.add(each);
      }
    } else if (variant.isObject()) {
      fields = fields == null ? new TreeMap<>() : fields;
      for (Map.Entry<String, Variant> field : variant.fields().entrySet()) {
        fields.computeIfAbsent(field.getKey(), key -> new VariantSchema()).add(field.getValue());
      }
    } else {
      scalar = merge(scalar, variant.type());
    }
    return this;
  }

  private static DataType merge(DataType left, DataType right) {
    boolean hasDecimal = left.is(TypeKind.DECIMAL) || right.is(TypeKind.DECIMAL);
    if (!hasDecimal || !left.isNumeric() || !right.isNumeric()) {
      return Coercion.ANSI.special().tightestCommonType(left, right).getOrElse(DataTypes.VARIANT);
    }
    if (left.isFloatingPoint() || right.isFloatingPoint()) {
      return DataTypes.DOUBLE;
    }
    DecimalType first = Decimals.typeFor(left);
    DecimalType second = Decimals.typeFor(right);
    int scale = Math.max(first.scale(), second.scale());
    int precision =
        scale + Math.max(first.precision() - first.scale(), second.precision() - second.scale());
    return precision > DecimalType.MAX_PRECISION
        ? DataTypes.DOUBLE
        : DataTypes.decimal(precision, scale);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    write(text);
    return text.toString();
  }

  private void write(StringBuilder text) {
    boolean hasScalars = !scalar.is(TypeKind.NULL);
    if (element != null && fields == null && !hasScalars) {
      element.write(text.append("ARRAY<"));
      text.append('>');
    } else if (fields != null && element == null && !hasScalars) {
      String separator = "";
      text.append("OBJECT<");
      for (Map.Entry<String, VariantSchema> field : fields.entrySet()) {
        field
            .getValue()
            .write(text.append(separator).append(Ddl.quoted(field.getKey())).append(": "));
        separator = ", ";
      }
      text.append('>');
    } else {
      text.append(Ddl.of(element == null && fields == null ? scalar : DataTypes.VARIANT));
    }
  }
}
