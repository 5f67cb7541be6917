package dev.fixpoint.interop.sql.dialect;

import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A plan reads a struct's field by position, and SQL by name. */
final class Fields {
  private Fields() {}

  /** The name of the field that a use reads; null if another has that name too. */
  static @Nullable String uniqueName(Use use) {
    DataType holder = use.type(0) instanceof ArrayType array ? array.element() : use.type(0);
    Array<String> names = ((StructType) holder).fields().map(StructField::name);
    String name = names.get((Integer) Objects.requireNonNull(use.constant(1)));
    return names.count(name::equalsIgnoreCase) == 1 ? name : null;
  }

  /** Whether a struct has fields, and no two whose names differ only in case. */
  static boolean areDistinct(StructType struct) {
    Array<String> names = struct.fields().map(field -> field.name().toLowerCase(Locale.ROOT));
    return !names.isEmpty() && names.distinct().size() == names.size();
  }

  /** Texts with commas between them, and others around them; null if one of them is. */
  static @Nullable String joined(
      int count, IntFunction<@Nullable String> part, String before, String after) {
    StringJoiner text = new StringJoiner(", ", before, after);
    for (int i = 0; i < count; i++) {
      String next = part.apply(i);
      if (next == null) {
        return null;
      }
      text.add(next);
    }
    return text.toString();
  }

  /** Texts one after another; null if one of them is. */
  static @Nullable String concat(@Nullable String... parts) {
    return Arrays.asList(parts).contains(null) ? null : String.join("", parts);
  }
}
