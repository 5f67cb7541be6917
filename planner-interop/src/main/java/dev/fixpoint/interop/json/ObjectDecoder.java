package dev.fixpoint.interop.json;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the fields of one JSON object, as {@link ObjectEncoder} wrote them. A field that is
 * missing, has another shape, or is never asked for makes the plan invalid.
 */
public final class ObjectDecoder {
  static final String INVALID = "INVALID_STORED_PLAN";

  private static final int STEPS_SHOWN = 12;

  private final Map<?, ?> fields;
  private final Set<Object> used = new HashSet<>();
  private final PlanReading reading;
  private final @Nullable ObjectDecoder parent;
  private final String step;
  private final int depth;
  private @Nullable Array<LogicalPlan> children;

  ObjectDecoder(
      @Nullable Object json, PlanReading reading, @Nullable ObjectDecoder parent, String step) {
    this.reading = reading;
    this.parent = parent;
    this.step = step;
    this.depth = parent == null ? 0 : parent.depth + 1;
    if (!(json instanceof Map<?, ?> object)) {
      throw invalid("an object is expected");
    }
    this.fields = object;
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  public String text(String name) {
    return as(String.class, name, get(name));
  }

  public Array<String> texts(String name) {
    return list(name).map(each -> as(String.class, name, each));
  }

  public long number(String name) {
    Object json = get(name);
    return json instanceof Integer small ? small.longValue() : as(Long.class, name, json);
  }

  public boolean flag(String name) {
    return has(name) && as(Boolean.class, name, get(name));
  }

  public DataType type(String name) {
    return StoredTypes.read(name, this);
  }

  /** The table as its catalog has it now; STALE_PLAN if it has changed. */
  public Table table(String name) {
    return object(name, StoredTables::readReference);
  }

  public <T> T node(String name, Class<T> type) {
    return object(name, in -> in.readNode(type));
  }

  public <T> Array<T> nodes(String name, Class<T> type) {
    return objects(name, in -> in.readNode(type));
  }

  public Expression expression(String name) {
    return node(name, Expression.class);
  }

  public Array<Expression> expressions(String name) {
    return nodes(name, Expression.class);
  }

  public Array<Column> columns(String name) {
    return nodes(name, Column.class);
  }

  /** The children of the plan node that is being read. */
  public Array<LogicalPlan> children() {
    if (children == null) {
      children = nodes("children", LogicalPlan.class);
    }
    return children;
  }

  public LogicalPlan child(int index) {
    if (index >= children().size()) {
      throw invalid("a child is missing");
    }
    return children().get(index);
  }

  public <T> T object(String name, Function<ObjectDecoder, T> reader) {
    return new ObjectDecoder(get(name), reading, this, name).decode(reader);
  }

  public <T> Array<T> objects(String name, Function<ObjectDecoder, T> reader) {
    return list(name)
        .zipWithIndex(
            (json, i) ->
                new ObjectDecoder(json, reading, this, name + "[" + i + "]").decode(reader));
  }

  /** An INVALID_STORED_PLAN that says where this object stands, to be thrown. */
  public SqlException invalid(String reason) {
    String path = "";
    ObjectDecoder at = this;
    for (int i = 0; at.parent != null && i < STEPS_SHOWN; i++) {
      path = "." + at.step + path;
      at = at.parent;
    }
    return new SqlException(
        INVALID,
        "the stored plan is invalid at " + (at.parent == null ? "$" : "$.") + path + ": " + reason);
  }

  LogicalPlan plan(String name) {
    return node(name, LogicalPlan.class);
  }

  Option<String> optionalText(String name) {
    return Option.when(has(name), () -> text(name));
  }

  int integer(String name) {
    return as(Integer.class, name, get(name));
  }

  Array<Integer> integers(String name) {
    return list(name).map(each -> as(Integer.class, name, each));
  }

  /** The id of a column, CTE or lambda variable. */
  int id(String name) {
    int id = integer(name);
    if (id < 0) {
      throw invalid("the " + name + " is negative");
    }
    reading.checkId(id);
    return id;
  }

  <E extends Enum<E>> E choice(String name, Class<E> type) {
    String text = text(name);
    return Array.of(type.getEnumConstants())
        .find(each -> each.name().equalsIgnoreCase(text))
        .getOrElseThrow(() -> invalid("`" + text + "` is no " + name));
  }

  Map<String, String> properties(String name) {
    Map<String, String> properties = new TreeMap<>();
    if (has(name)) {
      Map<?, ?> json = as(Map.class, name, get(name));
      json.forEach((key, value) -> properties.put((String) key, as(String.class, name, value)));
    }
    return properties;
  }

  Settings settings() {
    Settings settings = Settings.DEFAULT;
    for (Map.Entry<String, String> entry : properties("settings").entrySet()) {
      settings = settings.with(entry.getKey(), entry.getValue());
    }
    return settings;
  }

  PlanReading reading() {
    return reading;
  }

  @Nullable Object get(String name) {
    if (!has(name)) {
      throw invalid("the field `" + name + "` is missing");
    }
    used.add(name);
    return fields.get(name);
  }

  /** Whatever a constructor or a function refuses is a fault of this object. */
  <T> T decode(Function<ObjectDecoder, T> reader) {
    reading.checkDepth(depth);
    T result;
    try {
      result = DeepStack.callFor(depth, () -> reader.apply(this));
    } catch (SqlException e) {
      String errorClass = e.diagnostic().errorClass();
      throw Set.of(INVALID, "LIMIT_EXCEEDED", "CANCELLED").contains(errorClass)
              || reading.isOfPlanner(e)
          ? e
          : invalid(e.diagnostic().message());
    } catch (RuntimeException e) {
      throw invalid("its parts do not fit together (" + e.getMessage() + ")");
    }
    for (Object name : fields.keySet()) {
      if (!used.contains(name)) {
        throw invalid("the field `" + name + "` is unknown");
      }
    }
    return result;
  }

  private <T> T readNode(Class<T> type) {
    String kind = text("kind");
    StoredForm<?> form = reading.formOf(kind);
    if (form == null || !type.isAssignableFrom(form.type())) {
      throw invalid("`" + kind + "` is no known kind of " + type.getSimpleName());
    }
    T node = type.cast(form.reader().apply(this));
    if (node instanceof LogicalPlan plan) {
      if (plan.children().size() != children().size()) {
        throw invalid("it has " + children().size() + " children");
      }
      reading.checkWidth(plan.output().size());
    }
    return node;
  }

  private Array<?> list(String name) {
    List<?> json = has(name) ? as(List.class, name, get(name)) : List.of();
    return Array.ofAll(json);
  }

  private <T> T as(Class<T> type, String name, @Nullable Object json) {
    if (!type.isInstance(json)) {
      throw invalid("the field `" + name + "` must hold a " + type.getSimpleName());
    }
    return type.cast(json);
  }
}
