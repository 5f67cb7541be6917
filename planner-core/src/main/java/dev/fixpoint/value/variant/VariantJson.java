package dev.fixpoint.value.variant;

import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.Variant;
import dev.fixpoint.value.datetime.DateTimePrinter;
import dev.fixpoint.value.json.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between variants and JSON. */
public final class VariantJson {
  private VariantJson() {}

  /** Null if the text is not JSON, or has an object with a key twice. */
  public static @Nullable Variant parse(String text) {
    Json json = Json.parseStrictly(text);
    return json == null ? null : of(json);
  }

  /** Null if an object has a key twice. */
  public static @Nullable Variant of(Json json) {
    if (json instanceof Json.Members object) {
      Map<String, Variant> fields = new HashMap<>();
      for (Json.Member member : object.members()) {
        Variant value = of(member.value());
        if (value == null || fields.put(member.name(), value) != null) {
          return null;
        }
      }
      return Variant.object(fields);
    }
    if (json instanceof Json.Elements array) {
      List<Variant> elements = new ArrayList<>();
      for (Json element : array.values()) {
        Variant value = of(element);
        if (value == null) {
          return null;
        }
        elements.add(value);
      }
      return Variant.array(elements);
    }
    if (json instanceof Json.Numeral number) {
      return number(number);
    }
    if (json instanceof Json.Text text) {
      return Variant.of(text.value(), DataTypes.STRING);
    }
    return json == Json.Word.NULL
        ? Variant.NULL
        : Variant.of(json == Json.Word.TRUE, DataTypes.BOOLEAN);
  }

  /** A number is exact unless it has an exponent or too many digits for a decimal. */
  private static Variant number(Json.Numeral number) {
    String digits = number.digits();
    if (digits.chars().noneMatch(Character::isLetter)) {
      BigDecimal exact = new BigDecimal(digits);
      if (number.isIntegral() && exact.toBigInteger().bitLength() < Long.SIZE) {
        return Variant.of(exact.longValue(), DataTypes.BIGINT);
      }
      if (Math.max(exact.precision(), exact.scale()) <= DecimalType.MAX_PRECISION) {
        return Variant.of(exact, DataTypes.decimal(DecimalType.MAX_PRECISION, exact.scale()));
      }
    }
    return Variant.of(Double.valueOf(digits), DataTypes.DOUBLE);
  }

  /** What JSON has no type for becomes a string; a timestamp shows the zone's offset. */
  public static Json toJson(Variant variant, ZoneId zone) {
    if (variant.isObject()) {
      List<Json.Member> members = new ArrayList<>();
      for (Map.Entry<String, Variant> field : variant.fields().entrySet()) {
        members.add(new Json.Member(field.getKey(), toJson(field.getValue(), zone)));
      }
      return new Json.Members(members);
    }
    if (variant.isArray()) {
      List<Json> elements = new ArrayList<>();
      for (Variant element : variant.elements()) {
        elements.add(toJson(element, zone));
      }
      return new Json.Elements(elements);
    }
    Object value = variant.scalar();
    return value == null ? Json.Word.NULL : scalar(value, zone);
  }

  private static Json scalar(Object value, ZoneId zone) {
    if (value instanceof Boolean truth) {
      return truth ? Json.Word.TRUE : Json.Word.FALSE;
    } else if (value instanceof BigDecimal number) {
      return new Json.Verbatim(number.toPlainString());
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return new Json.Verbatim(number.toString());
    } else if (value instanceof byte[] bytes) {
      return new Json.Text(Base64.getEncoder().encodeToString(bytes));
    } else if (value instanceof LocalDateTime local) {
      return new Json.Text(DateTimePrinter.timestampNtz(local));
    } else if (value instanceof Instant instant) {
      ZoneOffset offset = zone.getRules().getOffset(instant);
      return new Json.Text(
          DateTimePrinter.timestampNtz(LocalDateTime.ofInstant(instant, offset))
              + (offset.equals(ZoneOffset.UTC)
                  ? "+00:00"
                  : offset.getId().substring(0, "+00:00".length())));
    }
    return new Json.Text(value.toString());
  }
}
