package dev.fixpoint.sql.parser;

import dev.fixpoint.limit.Limits;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.Locale;

/**
 * What parsing depends on besides the text.
 *
 * @param userTypes the types that an engine adds, which SQL may name
 */
public record ParserSettings(Limits limits, Settings session, Array<DataType> userTypes) {
  public static final ParserSettings DEFAULT =
      new ParserSettings(Limits.DEFAULT, Settings.DEFAULT, Array.empty());

  /** What two names have in common if they mean the same. */
  public String keyOf(String name) {
    return session.isCaseSensitive() ? name : name.toLowerCase(Locale.ROOT);
  }
}
