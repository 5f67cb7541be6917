package dev.fixpoint.value.json;

import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

final class JsonWriter {
  private final StringBuilder out = new StringBuilder();
  private final boolean pretty;

  private JsonWriter(boolean pretty) {
    this.pretty = pretty;
  }

  static String write(Json json, boolean pretty) {
    JsonWriter writer = new JsonWriter(pretty);
    writer.value(json, 0);
    return writer.out.toString();
  }

  private void value(Json json, int indent) {
    if (json instanceof Json.Members object) {
      members(object.members(), indent);
    } else if (json instanceof Json.Elements array) {
      elements(array.values(), indent);
    } else if (json instanceof Json.Text text) {
      string(text.value());
    } else if (json instanceof Json.Numeral number) {
      out.append(
          number.isIntegral() ? new BigInteger(number.digits()) : Double.valueOf(number.digits()));
    } else if (json instanceof Json.Verbatim number) {
      out.append(number.digits());
    } else {
      out.append(json.toString().toLowerCase(Locale.ROOT));
    }
  }

  private void members(List<Json.Member> members, int indent) {
    out.append('{');
    String separator = "";
    for (Json.Member member : members) {
      out.append(separator);
      newLine(indent + 1);
      string(member.name());
      out.append(pretty ? " : " : ":");
      value(member.value(), indent + 1);
      separator = ",";
    }
    if (members.isEmpty()) {
      space();
    } else {
      newLine(indent);
    }
    out.append('}');
  }

  private void elements(List<Json> values, int indent) {
    out.append('[');
    String separator = "";
    for (Json value : values) {
      out.append(separator);
      space();
      value(value, indent);
      separator = ",";
    }
    space();
    out.append(']');
  }

  private void space() {
    if (pretty) {
      out.append(' ');
    }
  }

  private void newLine(int indent) {
    if (pretty) {
      out.append('\n').append("  ".repeat(indent));
    }
  }

  private void string(String value) {
    out.append('"');
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      int escape = "\"\\\b\f\n\r\t".indexOf(c);
      if (escape >= 0) {
        out.append('\\').append("\"\\bfnrt".charAt(escape));
      } else if (c < ' ') {
        out.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(c));
      } else {
        out.append(c);
      }
    }
    out.append('"');
  }
}
