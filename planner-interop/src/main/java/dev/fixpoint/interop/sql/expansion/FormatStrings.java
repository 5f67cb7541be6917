package dev.fixpoint.interop.sql.expansion;

import dev.fixpoint.expr.Call;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code format_string} as a concatenation, for a constant format of {@code %s}, {@code %d} and
 * {@code %f} with widths.
 */
final class FormatStrings {
  private static final Pattern PIECE =
      Pattern.compile("([^%]+)|%%|%(?:([-0]?)([1-9]\\d?))?(?:\\.(\\d))?([sdf])");
  private static final int DEFAULT_PLACES = 6;

  private FormatStrings() {}

  static @Nullable String definition(Call call) {
    String format = Definitions.constant(call, 0);
    StringJoiner pieces = new StringJoiner(", ", "concat(", ")");
    Matcher piece = PIECE.matcher(format);
    int next = 1;
    for (int at = 0; at < format.length(); at = piece.end()) {
      if (!piece.region(at, format.length()).lookingAt()) {
        return null;
      }
      if (piece.group(5) == null) {
        pieces.add(Definitions.quoted(piece.group(1) == null ? "%" : piece.group(1)));
        continue;
      }
      String text =
          next < call.arguments().size()
              ? text(piece, "a" + next, call.argument(next).type())
              : null;
      if (text == null) {
        return null;
      }
      pieces.add(piece.group(3) == null ? text : padded(text, piece.group(2), piece.group(3)));
      next++;
    }
    return format.isEmpty() ? null : pieces.toString();
  }

  private static @Nullable String text(Matcher piece, String value, DataType type) {
    if (piece.group(5).equals("f")) {
      return type.is(TypeKind.DOUBLE) ? fixed(value, piece.group(4)) : null;
    }
    boolean isString = piece.group(5).equals("s");
    boolean printsAlike =
        type.isIntegral() || (isString && (type.is(TypeKind.STRING) || type.is(TypeKind.BOOLEAN)));
    // Java counts a width in UTF-16 units, and pads no text with zeros.
    boolean hasOwnWidth =
        piece.group(3) != null
            && isString
            && (type.is(TypeKind.STRING) || piece.group(2).equals("0"));
    return printsAlike && !hasOwnWidth && piece.group(4) == null
        ? "coalesce(CAST(" + value + " AS STRING), 'null')"
        : null;
  }

  /**
   * Java rounds a double's shortest digits, keeps the sign of a zero, and cuts "null" to the
   * precision.
   */
  private static String fixed(String value, @Nullable String precision) {
    int places = precision == null ? DEFAULT_PLACES : Integer.parseInt(precision);
    return """
        CASE WHEN # IS NULL THEN left('null', %1$d) WHEN isnan(#) OR abs(#) = double('Infinity') THEN CAST(# AS STRING)
        ELSE concat(if(startswith(CAST(# AS STRING), '-'), '-', ''), CAST(abs(#) AS DECIMAL(38, %1$d))) END"""
        .formatted(places)
        .replace("#", value);
  }

  /** Zeros go after the sign, and only before digits. */
  private static String padded(String text, String flag, String width) {
    String blanks = "repeat(' ', " + width + " - length(#))";
    String template =
        switch (flag) {
          case "-" -> "concat(#, " + blanks + ")";
          case "0" ->
              "if(# RLIKE '[0-9]', concat(if(startswith(#, '-'), '-', ''), repeat('0', "
                  + width
                  + " - length(#)), ltrim('-', #)), concat("
                  + blanks
                  + ", #))";
          default -> "concat(" + blanks + ", #)";
        };
    return template.replace("#", text);
  }
}
