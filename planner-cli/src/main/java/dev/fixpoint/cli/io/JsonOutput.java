package dev.fixpoint.cli.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.tree.support.BoundedText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;

/** Writes JSON to a string, so that a failure half-way leaves no broken output. */
public final class JsonOutput {
  /** Some fields of an object. */
  @FunctionalInterface
  public interface Fields {
    void writeTo(JsonGenerator json) throws IOException;
  }

  /** The fields that stand for an item. */
  @FunctionalInterface
  public interface ItemFields<T> {
    void write(T item) throws IOException;
  }

  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .characterEscapes(new LineSafeEscapes())
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .build();

  private JsonOutput() {}

  /** An object, on one line. */
  public static String object(Fields fields) {
    return object(new StringWriter(), fields);
  }

  /** Fails with CANCELLED at the deadline, and with LIMIT_EXCEEDED if the text is huge. */
  public static String object(Deadline deadline, Fields fields) {
    return object(new BoundedText(deadline), fields);
  }

  private static String object(Writer text, Fields fields) {
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      json.writeStartObject();
      fields.writeTo(json);
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Writes a field that is an array with one object for each item. */
  public static <T> void writeObjects(
      JsonGenerator json, String field, Iterable<T> items, ItemFields<T> fields)
      throws IOException {
    json.writeArrayFieldStart(field);
    for (T item : items) {
      json.writeStartObject();
      fields.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  public static void writeStrings(JsonGenerator json, String field, Iterable<String> strings)
      throws IOException {
    json.writeArrayFieldStart(field);
    for (String string : strings) {
      json.writeString(string);
    }
    json.writeEndArray();
  }

  public static void writeInts(JsonGenerator json, String field, int[] numbers) throws IOException {
    json.writeFieldName(field);
    json.writeArray(numbers, 0, numbers.length);
  }
}
