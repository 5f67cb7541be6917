package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.IntervalContext;
import dev.fixpoint.sql.grammar.SqlGrammar.IntervalPartContext;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.value.datetime.DateTimeParser;
import dev.fixpoint.value.datetime.TypedLiterals;
import dev.fixpoint.value.datetime.TypedValue;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;

/** The values of number, string, typed and interval literals. */
final class Literals {
  private static final int DIGITS_OF_ANY_INT = 9;

  /**
   * Longer numbers are in no type's range, or have only digits that are lost; reading is quadratic.
   */
  private static final int MAX_NUMBER_LENGTH = 2_000;

  private Literals() {}

  static Literal number(String digits, boolean negative, Span span) {
    if (digits.length() <= DIGITS_OF_ANY_INT && isWhole(digits)) {
      int value = Integer.parseInt(digits);
      return Literal.of(negative ? -value : value);
    }
    if (digits.length() > MAX_NUMBER_LENGTH) {
      throw new SqlException(
          "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION", "this number has too many digits", span);
    }
    try {
      return suffixed((negative ? "-" : "").concat(digits).toUpperCase(Locale.ROOT));
    } catch (ArithmeticException | NumberFormatException e) {
      throw new SqlException(
          "INVALID_NUMERIC_LITERAL_RANGE", span.text() + " is outside the range of its type", span);
    } catch (SqlException e) {
      throw e.orAt(span);
    }
  }

  private static Literal suffixed(String text) {
    if (text.endsWith("BD")) {
      return Literal.of(new BigDecimal(text.substring(0, text.length() - 2)));
    }
    String number = text.substring(0, text.length() - 1);
    return switch (text.charAt(text.length() - 1)) {
      case 'Y' -> new Literal(Byte.parseByte(number), DataTypes.TINYINT);
      case 'S' -> new Literal(Short.parseShort(number), DataTypes.SMALLINT);
      case 'L' -> Literal.of(Long.parseLong(number));
      case 'F' -> new Literal(Float.parseFloat(within(Float.MAX_VALUE, number)), DataTypes.FLOAT);
      case 'D' -> Literal.of(Double.parseDouble(within(Double.MAX_VALUE, number)));
      default -> plain(text);
    };
  }

  private static Literal plain(String text) {
    if (text.indexOf('E') >= 0) {
      return Literal.of(Double.parseDouble(within(Double.MAX_VALUE, text)));
    }
    BigDecimal value = new BigDecimal(text);
    int bits = text.indexOf('.') >= 0 ? Integer.MAX_VALUE : value.unscaledValue().bitLength();
    if (bits < Integer.SIZE) {
      return Literal.of(value.intValue());
    }
    return bits < Long.SIZE ? Literal.of(value.longValue()) : Literal.of(value);
  }

  private static String within(double greatest, String number) {
    if (Math.abs(Double.parseDouble(number)) > greatest) {
      throw new ArithmeticException();
    }
    return number;
  }

  /** A count or a size that must be written as digits alone. */
  static int integer(Token token) {
    String digits = token.getText();
    if (!isWhole(digits)
        || !(number(digits, false, Syntax.span(token)).value() instanceof Integer value)) {
      throw Syntax.error("expected an integer, but found " + digits, Syntax.span(token));
    }
    return value;
  }

  private static boolean isWhole(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return true;
  }

  /** Strings that follow each other are one. */
  static String string(List<Token> parts) {
    if (parts.size() == 1) {
      return string(parts.get(0));
    }
    StringBuilder joined = new StringBuilder();
    parts.forEach(part -> joined.append(string(part)));
    return joined.toString();
  }

  static String string(Token token) {
    return StringEscapes.unquote(token.getText());
  }

  /** Its value in each zone that a session may have. */
  static Function<ZoneId, Literal> typed(Token typeName, Token literal, boolean prefersNtz) {
    return zone -> typed(typeName, literal, prefersNtz, zone);
  }

  private static Literal typed(Token typeName, Token literal, boolean prefersNtz, ZoneId zone) {
    String text = string(literal);
    String type = typeName.getText().toUpperCase(Locale.ROOT);
    try {
      return switch (type) {
        case "DATE" -> of(TypedLiterals.date(text, zone));
        case "TIME" -> of(TypedLiterals.time(text));
        case "TIMESTAMP" ->
            prefersNtz && !DateTimeParser.namesZone(text)
                ? of(TypedLiterals.timestampNtz(text, zone))
                : of(TypedLiterals.timestamp(text, zone));
        case "TIMESTAMP_LTZ" -> of(TypedLiterals.timestamp(text, zone));
        case "TIMESTAMP_NTZ" -> of(TypedLiterals.timestampNtz(text, zone));
        case "INTERVAL" -> of(TypedLiterals.interval(text));
        case "X" -> binary(text);
        default ->
            throw new SqlException(
                "UNSUPPORTED_TYPED_LITERAL",
                "there are no literals of the type "
                    + type
                    + "; is a comma or an operator missing before the string?");
      };
    } catch (SqlException e) {
      throw e.orAt(Syntax.span(typeName, literal));
    }
  }

  private static Literal binary(String digits) {
    try {
      return new Literal(
          HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits),
          DataTypes.BINARY);
    } catch (IllegalArgumentException e) {
      throw new SqlException(
          "INVALID_TYPED_LITERAL", "a binary literal takes only hexadecimal digits", e);
    }
  }

  static Literal interval(IntervalContext context) {
    try {
      return of(context.last == null ? intervalOfUnits(context.parts) : intervalOfRange(context));
    } catch (SqlException e) {
      throw e.orAt(Syntax.span(context));
    }
  }

  private static TypedValue intervalOfUnits(List<IntervalPartContext> parts) {
    List<String> amounts = new ArrayList<>();
    List<String> units = new ArrayList<>();
    for (IntervalPartContext part : parts) {
      String amount = isString(part.amount) ? string(part.amount) : part.amount.getText();
      amounts.add(isNegated(part) ? negate(amount.strip()) : amount);
      units.add(part.unit.getText());
    }
    return TypedLiterals.intervalOfUnits(amounts, units);
  }

  private static TypedValue intervalOfRange(IntervalContext context) {
    IntervalPartContext part = context.parts.get(0);
    if (context.parts.size() > 1 || !isString(part.amount)) {
      throw new SqlException(
          "INVALID_INTERVAL_FORMAT",
          "an interval with TO takes one string, as in '1-2' YEAR TO MONTH");
    }
    return TypedLiterals.intervalOfRange(
        string(part.amount), isNegated(part), part.unit.getText(), context.last.getText());
  }

  private static String negate(String amount) {
    return amount.startsWith("-")
        ? amount.substring(1)
        : "-".concat(amount.substring(amount.startsWith("+") ? 1 : 0));
  }

  private static boolean isNegated(IntervalPartContext part) {
    return part.sign != null && ((Lexeme) part.sign).spelling() == SqlGrammar.MINUS;
  }

  private static boolean isString(Token amount) {
    return ((Lexeme) amount).spelling() == SqlGrammar.STRING;
  }

  private static Literal of(TypedValue typed) {
    return new Literal(typed.value(), typed.type());
  }
}
