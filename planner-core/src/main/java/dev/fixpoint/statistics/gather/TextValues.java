package dev.fixpoint.statistics.gather;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the values of statistics from text, as files and databases give them. */
public final class TextValues {
  private TextValues() {}

  /** A parser of one type's values, which gives null for text that is no such value. */
  public static Function<String, @Nullable Object> parserOf(DataType type) {
    Conversion conversion =
        StatisticsGatherer.isDescribable(type)
            ? Casts.conversion(DataTypes.STRING, type).getOrNull()
            : null;
    return text -> {
      try {
        return conversion == null ? null : conversion.converter().convert(text);
      } catch (SqlException e) {
        return null;
      }
    };
  }
}
