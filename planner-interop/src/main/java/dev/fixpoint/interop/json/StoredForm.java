package dev.fixpoint.interop.json;

import java.util.function.BiConsumer;
import java.util.function.Function;

/** How the objects of one class are written and read. The {@code kind} field names the form. */
record StoredForm<T>(
    String kind,
    Class<T> type,
    BiConsumer<T, ObjectEncoder> writer,
    Function<ObjectDecoder, T> reader) {
  void write(Object value, ObjectEncoder out) {
    writer.accept(type.cast(value), out);
  }
}
