package dev.fixpoint.interop.sql.dialect;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates the datetime patterns that are made of common fields and punctuation. */
final class DatePatterns {
  private static final Pattern PART = Pattern.compile("([A-Za-z])\\1*|'T'|.", Pattern.DOTALL);

  private DatePatterns() {}

  /** The pattern with each field as the engine has it; null if some part has no translation. */
  static @Nullable String translate(
      @Nullable Object pattern, Map<String, String> fields, String betweenFields) {
    if (!(pattern instanceof String source) || source.isEmpty()) {
      return null;
    }
    StringBuilder translated = new StringBuilder();
    for (Matcher part = PART.matcher(source); part.find(); ) {
      String text = " -/:.,".contains(part.group()) ? part.group() : fields.get(part.group());
      if (text == null) {
        return null;
      }
      boolean followsField =
          part.start() > 0 && Character.isLetter(source.charAt(part.start() - 1));
      translated
          .append(followsField && fields.containsKey(part.group()) ? betweenFields : "")
          .append(text);
    }
    return translated.toString();
  }
}
