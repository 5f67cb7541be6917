package dev.fixpoint.interop.sql.spelling;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.TypePattern;
import io.vavr.collection.Array;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that the writer knows of an engine. Nothing in it is changed once it is made.
 *
 * @param quoting gives null for a name that the engine cannot have
 * @param types gives null for a type that the engine lacks
 * @param literals gives null for a value that the engine lacks
 */
public record Dialect(
    String name,
    Set<Feature> features,
    Function<String, @Nullable String> quoting,
    Function<Table, Array<String>> tableNames,
    Function<DataType, @Nullable String> types,
    Function<Literal, @Nullable String> literals,
    Spellings spellings) {

  public Dialect named(String other) {
    return new Dialect(other, features, quoting, tableNames, types, literals, spellings);
  }

  public Dialect quotingBy(Function<String, @Nullable String> other) {
    return new Dialect(name, features, other, tableNames, types, literals, spellings);
  }

  public Dialect namingTables(Function<Table, Array<String>> other) {
    return new Dialect(name, features, quoting, other, types, literals, spellings);
  }

  /** The literals that are written as casts get the new name too. */
  public Dialect typing(TypePattern renamed, Function<DataType, String> newName) {
    Function<Literal, @Nullable String> retyped =
        literal -> {
          String text = literals.apply(literal);
          String ending = " AS " + types.apply(literal.type()) + ")";
          return text != null && renamed.matches(literal.type()) && text.endsWith(ending)
              ? text.substring(0, text.length() - ending.length())
                  + " AS "
                  + newName.apply(literal.type())
                  + ")"
              : text;
        };
    return new Dialect(
        name,
        features,
        quoting,
        tableNames,
        type -> renamed.matches(type) ? newName.apply(type) : types.apply(type),
        retyped,
        spellings);
  }

  public Dialect writingLiterals(Function<Literal, @Nullable String> other) {
    return new Dialect(name, features, quoting, tableNames, types, other, spellings);
  }

  public Dialect spelling(Spellings other) {
    return new Dialect(name, features, quoting, tableNames, types, literals, other);
  }

  public Dialect having(Feature feature) {
    Set<Feature> more = EnumSet.of(feature);
    more.addAll(features);
    return new Dialect(name, more, quoting, tableNames, types, literals, spellings);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  public String quote(String identifier) {
    String quoted = quoting.apply(identifier);
    if (quoted == null) {
      throw refusal("the name `" + identifier + "`");
    }
    return quoted;
  }

  public String typeName(DataType type) {
    String typeName = types.apply(type);
    if (typeName == null) {
      throw refusal("the type " + type);
    }
    return typeName;
  }

  public String literal(Literal literal) {
    if (literal.isNull()) {
      return literal.type().is(TypeKind.NULL)
          ? "NULL"
          : "CAST(NULL AS " + typeName(literal.type()) + ")";
    }
    String text = literals.apply(literal);
    if (text == null) {
      throw refusal("the " + literal.type() + " value " + literal);
    }
    return text;
  }

  public SqlException refusal(String construct) {
    return refusal(construct, "");
  }

  public SqlException refusal(String construct, String reason) {
    return new SqlException(
        "UNSUPPORTED_FEATURE",
        construct
            + " cannot be written in the "
            + name
            + " dialect"
            + (reason.isEmpty() ? "" : ": " + reason));
  }
}
