package dev.fixpoint.interop.sql.spelling;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One use of a function or construct, as a {@link Spelling} sees it. Text from the query never goes
 * into a template: it becomes a further argument, and the template gets that argument's hole.
 */
public final class Use {
  /** How a function is called. A window function counts as an aggregate too. */
  public enum Modifier {
    AGGREGATE,
    WINDOW,
    DISTINCT,
    FILTER
  }

  private static final int MAX_CONSTANT_HEIGHT = 4;

  private final Dialect dialect;
  private final String name;
  private final String key;
  private final Array<Expression> arguments;
  private final DataType type;
  private final List<Sql> extras = new ArrayList<>();
  private Set<Modifier> modifiers = Set.of();
  private @Nullable Sql ordering;
  private String nullTreatment = "";
  private String reason = "";

  /** A use of a construct, or of a built-in under the default settings. */
  public Use(Dialect dialect, String name, Array<Expression> arguments, DataType type) {
    this(dialect, RoutineId.builtin(name), arguments, type);
  }

  public Use(Dialect dialect, RoutineId routine, Array<Expression> arguments, DataType type) {
    this.dialect = dialect;
    this.name = routine.name();
    this.key = Spellings.keyOf(routine);
    this.arguments = arguments;
    this.type = type;
  }

  /** Tells how an aggregate is called. */
  public Use aggregating(Set<Modifier> how, @Nullable Sql keys) {
    this.modifiers = how;
    this.ordering = keys;
    return this;
  }

  public String name() {
    return name;
  }

  /** What its spelling is found by; see {@link Spellings#keyOf}. */
  public String key() {
    return key;
  }

  public int size() {
    return arguments.size();
  }

  public Array<Expression> arguments() {
    return arguments;
  }

  public DataType type() {
    return type;
  }

  /** The type of the argument at a 0-based position. */
  public DataType type(int index) {
    return arguments.get(index).type();
  }

  public boolean has(Feature feature) {
    return dialect.has(feature);
  }

  /**
   * Gives no template, and notes why, for the refusal that follows if no other spelling has one.
   */
  public @Nullable String refuse(String why) {
    reason = why;
    return null;
  }

  public String reason() {
    return reason;
  }

  public boolean isWindowed() {
    return modifiers.contains(Modifier.WINDOW);
  }

  public boolean isAggregating() {
    return modifiers.contains(Modifier.AGGREGATE);
  }

  public boolean isDistinct() {
    return modifiers.contains(Modifier.DISTINCT);
  }

  public boolean isFiltered() {
    return modifiers.contains(Modifier.FILTER);
  }

  /**
   * Has words like IGNORE NULLS written between the call and its clauses, and gives the template.
   */
  public String treatingNulls(String words, String template) {
    nullTreatment = " " + words;
    return template;
  }

  public String nullTreatment() {
    return nullTreatment;
  }

  /** An argument's value; null if it is NULL, absent, or not known while planning. */
  public @Nullable Object constant(int index) {
    Expression argument = index < size() ? arguments.get(index) : Literal.NULL;
    try {
      return argument.height() <= MAX_CONSTANT_HEIGHT && argument.isFoldable()
          ? argument.constantValue()
          : null;
    } catch (SqlException failure) {
      if (failure.isRecoverable()) {
        return null;
      }
      throw failure;
    }
  }

  /** Whether an argument is a constant number of at least this size. */
  public boolean isAtLeast(int index, double least) {
    return constant(index) instanceof Number number && number.doubleValue() >= least;
  }

  /** A constant string in upper case, to look up among keywords; otherwise the empty string. */
  public String keyword(int index) {
    return constant(index) instanceof String text ? text.toUpperCase(Locale.ROOT) : "";
  }

  public String string(String text) {
    return literal(Literal.of(text));
  }

  /** A string between two pieces of template; null if there is no string. */
  public @Nullable String withString(String before, @Nullable String text, String after) {
    return text == null ? null : before + string(text) + after;
  }

  public String literal(Literal literal) {
    return hole(Sql.atom(dialect.literal(literal)));
  }

  public String identifier(String text) {
    return hole(Sql.atom(dialect.quote(text)));
  }

  /** Wraps part of a template in a cast to a type. */
  public String cast(String value, DataType target) {
    return "CAST(" + value + " AS " + typeName(target) + ")";
  }

  /** Wraps part of a template in a cast to the result's type. */
  public String cast(String value) {
    return cast(value, type);
  }

  public String typeName(DataType named) {
    return hole(Sql.atom(dialect.typeName(named)));
  }

  /** An aggregate's ORDER BY between two texts; nothing if it has none. */
  public String ordering(String before, String after) {
    return ordering == null ? "" : before + "ORDER BY " + hole(ordering) + after;
  }

  /** Whether the spelling has left out an ORDER BY. */
  public boolean dropsOrdering() {
    return ordering != null && !extras.contains(ordering);
  }

  /** A piece of template for each argument, given its hole, with a separator between them. */
  public String each(String separator, UnaryOperator<String> piece) {
    return Array.tabulate(size(), i -> piece.apply("$" + (i + 1))).mkString(separator);
  }

  /** The values of the holes after those of the arguments. */
  public List<Sql> extras() {
    return extras;
  }

  private String hole(Sql value) {
    extras.add(value);
    return "$" + (size() + extras.size());
  }
}
