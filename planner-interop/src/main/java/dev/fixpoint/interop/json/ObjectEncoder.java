package dev.fixpoint.interop.json;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Writes the fields of one JSON object. A flag that is false and an empty list are left out. */
public final class ObjectEncoder {
  private final Map<Class<?>, StoredForm<?>> forms;
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  ObjectEncoder(Map<Class<?>, StoredForm<?>> forms) {
    this.forms = forms;
  }

  public ObjectEncoder text(String name, String value) {
    return put(name, value);
  }

  public ObjectEncoder texts(String name, Array<String> values) {
    return list(name, values);
  }

  public ObjectEncoder number(String name, long value) {
    return put(name, value);
  }

  public ObjectEncoder flag(String name, boolean value) {
    return value ? put(name, true) : this;
  }

  public ObjectEncoder type(String name, DataType type) {
    return put(name, StoredTypes.write(type, this));
  }

  /** A table of a catalog, by its name and as much of its definition as a plan relies on. */
  public ObjectEncoder table(String name, Table table) {
    return object(name, table, StoredTables::writeReference);
  }

  /** A plan, an expression, or another object of a registered class. */
  public ObjectEncoder node(String name, Object node) {
    return object(name, node, this::writeNode);
  }

  public ObjectEncoder nodes(String name, Array<?> nodes) {
    return objects(name, nodes, this::writeNode);
  }

  /** A part with fields of its own. */
  public <T> ObjectEncoder object(
      String name, T value, BiConsumer<? super T, ObjectEncoder> writer) {
    return put(name, encode(value, writer));
  }

  public <T> ObjectEncoder objects(
      String name, Array<T> values, BiConsumer<? super T, ObjectEncoder> writer) {
    return list(name, values.map(value -> encode(value, writer)));
  }

  ObjectEncoder optionalText(String name, Option<String> value) {
    return value.isEmpty() ? this : put(name, value.get());
  }

  ObjectEncoder choice(String name, Enum<?> value) {
    return put(name, value.name().toLowerCase(Locale.ROOT));
  }

  ObjectEncoder properties(String name, Map<String, String> values) {
    return values.isEmpty() ? this : put(name, new TreeMap<>(values));
  }

  ObjectEncoder list(String name, Array<?> values) {
    return values.isEmpty() ? this : put(name, values.toJavaList());
  }

  ObjectEncoder put(String name, @Nullable Object json) {
    if (fields.containsKey(name)) {
      throw new IllegalArgumentException("the field " + name + " is written twice");
    }
    fields.put(name, json);
    return this;
  }

  Map<String, @Nullable Object> fields() {
    return fields;
  }

  <T> Object encode(T value, BiConsumer<? super T, ObjectEncoder> writer) {
    ObjectEncoder part = new ObjectEncoder(forms);
    writer.accept(value, part);
    return part.fields;
  }

  private void writeNode(Object node, ObjectEncoder out) {
    StoredForm<?> form = forms.get(node.getClass());
    if (form == null) {
      throw SqlException.unsupported(
          "JSON for a " + node.getClass().getName() + ", which is not registered with withKind,");
    }
    form.write(node, out.text("kind", form.kind()));
    if (node instanceof LogicalPlan plan) {
      out.nodes("children", plan.children());
    }
  }
}
