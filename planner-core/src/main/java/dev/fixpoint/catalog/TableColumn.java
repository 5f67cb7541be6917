package dev.fixpoint.catalog;

import dev.fixpoint.type.DataType;
import io.vavr.control.Option;
import org.jspecify.annotations.Nullable;

/** A column as its table declares it. */
public final class TableColumn {
  /**
   * How an identity column numbers its rows.
   *
   * @param isAlways whether a write may not give a value of its own
   */
  public record Identity(long start, long step, boolean isAlways) {}

  /** What a plan's rows do not depend on. Expressions are SQL text, as a view's query is. */
  private record Details(
      Option<String> defaultValue,
      Option<String> generation,
      Option<Identity> identity,
      Option<String> comment,
      boolean isHidden) {
    static final Details NONE =
        new Details(Option.none(), Option.none(), Option.none(), Option.none(), false);
  }

  private final String name;
  private final DataType type;
  private final boolean nullable;
  private final Option<Object> handle;
  private final Details details;

  private TableColumn(
      String name, DataType type, boolean nullable, Option<Object> handle, Details details) {
    this.name = name;
    this.type = type;
    this.nullable = nullable;
    this.handle = handle;
    this.details = details;
  }

  /** A column that may hold NULL. */
  public static TableColumn of(String name, DataType type) {
    return new TableColumn(name, type, true, Option.none(), Details.NONE);
  }

  /** Promises that no row holds NULL here. The optimizer relies on it. */
  public TableColumn notNull() {
    return withNullable(false);
  }

  public TableColumn withNullable(boolean mayBeNull) {
    return new TableColumn(name, type, mayBeNull, handle, details);
  }

  public TableColumn withName(String newName) {
    return new TableColumn(newName, type, nullable, handle, details);
  }

  public TableColumn withType(DataType newType) {
    return new TableColumn(name, newType, nullable, handle, details);
  }

  public TableColumn withHandle(Object engineHandle) {
    return new TableColumn(name, type, nullable, Option.some(engineHandle), details);
  }

  /** Sets the constant expression that a write stores if it gives no value; null for none. */
  public TableColumn withDefault(@Nullable String sql) {
    return with(new Details(Option.of(sql), generation(), identity(), comment(), isHidden()));
  }

  /** Sets the expression, over the table's other columns, that each write computes. */
  public TableColumn withGeneration(String sql) {
    return with(new Details(defaultValue(), Option.some(sql), identity(), comment(), isHidden()));
  }

  public TableColumn withIdentity(Identity numbering) {
    return with(
        new Details(defaultValue(), generation(), Option.some(numbering), comment(), isHidden()));
  }

  /** Sets the comment; null for none. */
  public TableColumn withComment(@Nullable String text) {
    return with(new Details(defaultValue(), generation(), identity(), Option.of(text), isHidden()));
  }

  /**
   * Makes it a column like {@code _metadata}: a query can name it, but {@code *} leaves it out, and
   * no write gives it a value.
   */
  public TableColumn hidden() {
    return with(new Details(defaultValue(), generation(), identity(), comment(), true));
  }

  public boolean isHidden() {
    return details.isHidden();
  }

  private TableColumn with(Details others) {
    return new TableColumn(name, type, nullable, handle, others);
  }

  public String name() {
    return name;
  }

  public DataType type() {
    return type;
  }

  public boolean isNullable() {
    return nullable;
  }

  /** The engine's own object for this column. Fixpoint only carries it. */
  public Option<Object> handle() {
    return handle;
  }

  public Option<String> defaultValue() {
    return details.defaultValue();
  }

  public Option<String> generation() {
    return details.generation();
  }

  public Option<Identity> identity() {
    return details.identity();
  }

  public Option<String> comment() {
    return details.comment();
  }

  @Override
  public String toString() {
    return name + " " + type + (nullable ? "" : " NOT NULL");
  }
}
