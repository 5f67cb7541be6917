package dev.fixpoint.sql.parser;

import dev.fixpoint.limit.Limits;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.Locale;

/**
 * What parsing depends on besides the text.
 *
 * @param userTypes the types that an engine adds, which SQL may name
 */
public record ParserSettings(Limits limits, boolean caseSensitive, Array<DataType> userTypes) {
  public static final ParserSettings DEFAULT =
      new ParserSettings(Limits.DEFAULT, false, Array.empty());

  /** What two names have in common if they mean the same. */
  public String keyOf(String name) {
    return caseSensitive ? name : name.toLowerCase(Locale.ROOT);
  }
}
