package dev.fixpoint.catalog;

import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.UnknownType;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * A function that is written in SQL, as {@code CREATE FUNCTION ... RETURN} makes it. It is kept as
 * text, and inlined at each call. It reads tables with the rights of its caller.
 */
public final class StoredFunction {
  /**
   * One parameter.
   *
   * @param defaultValue an expression in SQL, for a call that leaves the argument out
   */
  public record Input(String name, DataType type, Option<String> defaultValue) {
    public static Input of(String name, DataType type) {
      return new Input(name, type, Option.none());
    }

    public Input withDefault(String sql) {
      return new Input(name, type, Option.some(sql));
    }
  }

  private final Array<Input> inputs;
  private final DataType resultType;
  private final boolean givesRows;
  private final View text;

  private StoredFunction(Array<Input> inputs, DataType resultType, boolean givesRows, View text) {
    this.inputs = inputs;
    this.resultType = resultType;
    this.givesRows = givesRows;
    this.text = text;
  }

  /** A function whose body is an expression, or a query of one column and at most one row. */
  public static StoredFunction scalar(
      TableName name, Array<Input> inputs, DataType resultType, String sql) {
    return new StoredFunction(inputs, resultType, false, View.of(name, sql));
  }

  /** A function for FROM, whose body is a query with these columns by position. */
  public static StoredFunction table(
      TableName name, Array<Input> inputs, StructType row, String sql) {
    return new StoredFunction(inputs, row, true, View.of(name, sql));
  }

  /**
   * A function that is known only by its name, as {@code CREATE FUNCTION f AS 'a.Class'} makes it.
   * It takes any arguments, and gives values of {@link UnknownType}.
   */
  public static StoredFunction external(TableName name) {
    return new StoredFunction(Array.empty(), UnknownType.INSTANCE, false, View.of(name, ""));
  }

  public boolean isExternal() {
    return resultType instanceof UnknownType && text.sql().isEmpty();
  }

  /**
   * Sets the catalog and schema that complete the names in its body; by default they are its own.
   */
  public StoredFunction withDefaults(String catalog, String schema) {
    return new StoredFunction(inputs, resultType, givesRows, text.withDefaults(catalog, schema));
  }

  /** Fixes the settings that its body is analyzed under. Without this it has its caller's. */
  public StoredFunction withSettings(Settings own) {
    return new StoredFunction(inputs, resultType, givesRows, text.withSettings(own));
  }

  public TableName name() {
    return text.name();
  }

  public Array<Input> inputs() {
    return inputs;
  }

  /** For a table function, the struct of one row. */
  public DataType resultType() {
    return resultType;
  }

  public boolean givesRows() {
    return givesRows;
  }

  /**
   * Its text, with the defaults and the settings that the text is read under, as a view has them.
   */
  public View body() {
    return text;
  }

  @Override
  public String toString() {
    return name() + inputs.map(Input::name).mkString("(", ", ", ") RETURN ") + text.sql();
  }
}
