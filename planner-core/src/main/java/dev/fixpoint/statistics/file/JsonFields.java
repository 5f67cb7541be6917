package dev.fixpoint.statistics.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.value.json.Json;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a JSON object, being written or read. No message quotes a value. */
final class JsonFields {
  private final Map<String, Json> fields = new LinkedHashMap<>();

  static JsonFields parse(byte[] document) {
    return of(Json.parse(new String(document, UTF_8)));
  }

  static SqlException damaged(String reason) {
    return new SqlException(
        "INVALID_STATISTICS_FILE", "cannot read the statistics file: " + reason);
  }

  private static JsonFields of(@Nullable Json json) {
    if (!(json instanceof Json.Members object)) {
      throw damaged("a JSON object is malformed");
    }
    JsonFields read = new JsonFields();
    object.members().forEach(member -> read.put(member.name(), member.value()));
    return read;
  }

  JsonFields put(String name, Json value) {
    fields.put(name, value);
    return this;
  }

  JsonFields put(String name, String value) {
    return put(name, new Json.Text(value));
  }

  JsonFields put(String name, long value) {
    return put(name, new Json.Verbatim(Long.toString(value)));
  }

  Json toJson() {
    return new Json.Members(
        fields.entrySet().stream()
            .map(field -> new Json.Member(field.getKey(), field.getValue()))
            .toList());
  }

  byte[] toBytes() {
    return toJson().compact().getBytes(UTF_8);
  }

  Option<String> text(String name) {
    return field(name, Json.Text.class).map(Json.Text::value);
  }

  String requiredText(String name) {
    return text(name).getOrElseThrow(() -> damaged("the field `" + name + "` is missing"));
  }

  Option<Long> count(String name) {
    return field(name, Json.Numeral.class).map(JsonFields::asCount);
  }

  /** Empty if the field is missing. */
  Array<Json> array(String name) {
    return field(name, Json.Elements.class)
        .map(array -> Array.ofAll(array.values()))
        .getOrElse(Array.empty());
  }

  Array<JsonFields> objects(String name) {
    return array(name).map(JsonFields::of);
  }

  static long asCount(Json json) {
    if (!(json instanceof Json.Numeral number) || !number.digits().matches("-?\\d{1,18}")) {
      throw damaged("a count is not a whole number");
    }
    return Long.parseLong(number.digits());
  }

  private <T extends Json> Option<T> field(String name, Class<T> kind) {
    Json value = fields.get(name);
    if (value != null && !kind.isInstance(value)) {
      throw damaged("the field `" + name + "` has the wrong type");
    }
    return Option.of(value).map(kind::cast);
  }
}
