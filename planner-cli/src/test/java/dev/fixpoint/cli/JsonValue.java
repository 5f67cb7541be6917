package dev.fixpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parsed JSON: a map, list, string, number, boolean or null. */
public record JsonValue(Object value) {
  public static JsonValue parse(String text) {
    try (JsonParser parser = new JsonFactory().createParser(text)) {
      parser.nextToken();
      JsonValue parsed = new JsonValue(read(parser));
      assertThat(parser.nextToken()).as("what follows the value").isNull();
      return parsed;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Object read(JsonParser parser) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT:
        Map<String, Object> fields = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String name = parser.currentName();
          parser.nextToken();
          fields.put(name, read(parser));
        }
        return fields;
      case START_ARRAY:
        List<Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser));
        }
        return items;
      case VALUE_NULL:
        return null;
      case VALUE_STRING:
        return parser.getText();
      case VALUE_TRUE, VALUE_FALSE:
        return parser.getBooleanValue();
      default:
        return parser.getNumberValue();
    }
  }

  public List<String> fields() {
    return ((Map<?, ?>) value).keySet().stream().map(String.class::cast).toList();
  }

  public JsonValue get(String field) {
    assertThat(fields()).as("the fields of %s", value).contains(field);
    return new JsonValue(((Map<?, ?>) value).get(field));
  }

  public JsonValue get(int index) {
    return items().get(index);
  }

  public List<JsonValue> items() {
    return ((List<?>) value).stream().map(JsonValue::new).toList();
  }

  /** One field of each item. */
  public List<Object> each(String field) {
    return items().stream().map(item -> item.get(field).value()).toList();
  }

  public List<String> strings() {
    return items().stream().map(JsonValue::text).toList();
  }

  public String text() {
    return (String) value;
  }

  public int number() {
    return (Integer) value;
  }
}
