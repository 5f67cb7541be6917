package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.Misspellings;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.CollatedTypeContext;
import dev.fixpoint.sql.grammar.SqlGrammar.ComplexTypeContext;
import dev.fixpoint.sql.grammar.SqlGrammar.DataTypeContext;
import dev.fixpoint.sql.grammar.SqlGrammar.StructFieldContext;
import dev.fixpoint.type.CharType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns the syntax of a type into the type. */
final class TypeBuilder {
  private static final int DEFAULT_PRECISION = 10;
  private static final int DEFAULT_TIME_PRECISION = 6;
  private static final int MAX_TIME_PRECISION = 9;
  private static final List<String> COMMON_NAMES =
      List.of(
          "boolean",
          "tinyint",
          "smallint",
          "int",
          "integer",
          "bigint",
          "float",
          "double",
          "decimal",
          "string",
          "varchar",
          "binary",
          "date",
          "timestamp");

  private final ParserSettings settings;

  TypeBuilder(ParserSettings settings) {
    this.settings = settings;
  }

  /** A column's type. It may be one that Fixpoint lacks, so that the other columns can be used. */
  DataType declared(CollatedTypeContext context) {
    DataType type = build(context.type);
    return isBinary(context.collation)
        ? type
        : DataTypes.unsupported(type + " collate " + context.collation.getText());
  }

  DataType target(CollatedTypeContext context) {
    return supported(declared(context), context);
  }

  DataType target(DataTypeContext context) {
    return supported(build(context), context);
  }

  private static DataType supported(DataType type, ParserRuleContext context) {
    if (type.contains(TypeKind.UNSUPPORTED)) {
      throw Syntax.unsupported("the type " + type, Syntax.span(context));
    }
    return type;
  }

  private static boolean isBinary(@Nullable Token collation) {
    return collation == null || collation.getText().equalsIgnoreCase("UTF8_BINARY");
  }

  private DataType build(DataTypeContext context) {
    if (context.complex != null) {
      return complex(context.complex);
    }
    if (context.first != null) {
      return interval(context);
    }
    String name = context.name.getText().toLowerCase(Locale.ROOT);
    if (context.zone != null) {
      return zoned(name, context);
    }
    return context.sizes.isEmpty() ? plain(name, context) : sized(name, context);
  }

  private DataType plain(String name, DataTypeContext context) {
    return switch (name) {
      case "boolean" -> DataTypes.BOOLEAN;
      case "tinyint", "byte" -> DataTypes.TINYINT;
      case "smallint", "short" -> DataTypes.SMALLINT;
      case "int", "integer" -> DataTypes.INT;
      case "bigint", "long" -> DataTypes.BIGINT;
      case "float", "real" -> DataTypes.FLOAT;
      case "double" -> DataTypes.DOUBLE;
      case "decimal", "dec", "numeric" -> DataTypes.decimal(DEFAULT_PRECISION, 0);
      case "string" -> DataTypes.STRING;
      case "binary" -> DataTypes.BINARY;
      case "date" -> DataTypes.DATE;
      case "time" -> new TimeType(DEFAULT_TIME_PRECISION);
      case "timestamp" ->
          settings.session().has(Switch.TIMESTAMPS_WITHOUT_ZONE)
              ? DataTypes.TIMESTAMP_NTZ
              : DataTypes.TIMESTAMP;
      case "timestamp_ltz" -> DataTypes.TIMESTAMP;
      case "timestamp_ntz" -> DataTypes.TIMESTAMP_NTZ;
      case "interval" -> DataTypes.CALENDAR_INTERVAL;
      case "void" -> DataTypes.NULL;
      case "variant" -> DataTypes.VARIANT;
      case "char", "character", "varchar" ->
          throw failure(
              "DATATYPE_MISSING_SIZE", name + " needs a length, as in " + name + "(10)", context);
      case "array", "map", "struct" ->
          throw failure(
              "INCOMPLETE_TYPE_DEFINITION",
              name + " needs the types of its parts, in < and >",
              context);
      default ->
          settings
              .userTypes()
              .find(type -> type.name().equalsIgnoreCase(name))
              .getOrElseThrow(() -> unknown(name, context));
    };
  }

  private DataType sized(String name, DataTypeContext context) {
    Array<Integer> sizes = Syntax.map(context.sizes, Literals::integer);
    boolean isDecimal = name.equals("decimal") || name.equals("dec") || name.equals("numeric");
    if (sizes.size() > (isDecimal ? 2 : 1)) {
      throw unknown(name, context);
    }
    if (isDecimal) {
      return decimal(sizes.get(0), sizes.size() == 2 ? sizes.get(1) : 0, context);
    }
    return switch (name) {
      case "char", "character", "varchar" ->
          settings.session().has(Switch.CHARS_AS_STRINGS)
              ? DataTypes.STRING
              : new CharType(sizes.get(0), name.equals("varchar"));
      case "time" -> time(sizes.get(0), context);
      default -> throw unknown(name, context);
    };
  }

  private static DataType decimal(int precision, int scale, DataTypeContext context) {
    if (scale > precision) {
      throw failure(
          "DECIMAL_SCALE_EXCEEDS_PRECISION",
          "the scale " + scale + " exceeds the precision " + precision,
          context);
    }
    try {
      return DataTypes.decimal(precision, scale);
    } catch (SqlException e) {
      throw e.orAt(Syntax.span(context));
    }
  }

  private static DataType time(int precision, DataTypeContext context) {
    if (precision > MAX_TIME_PRECISION) {
      throw failure(
          "UNSUPPORTED_TIME_PRECISION",
          "a time has at most " + MAX_TIME_PRECISION + " digits of a second",
          context);
    }
    return new TimeType(precision);
  }

  private DataType zoned(String name, DataTypeContext context) {
    boolean hasZone = context.zone.getType() != SqlGrammar.WITHOUT;
    if (name.equals("timestamp") && context.sizes.isEmpty()) {
      return hasZone ? DataTypes.TIMESTAMP : DataTypes.TIMESTAMP_NTZ;
    }
    if (name.equals("time") && !hasZone) {
      return context.sizes.isEmpty() ? plain(name, context) : sized(name, context);
    }
    throw unknown(name, context);
  }

  private static DataType interval(DataTypeContext context) {
    IntervalType.Unit first = unit(context.first);
    IntervalType.Unit last = context.last == null ? first : unit(context.last);
    if (context.last != null
        && (first.compareTo(last) >= 0 || first.isYearMonth() != last.isYearMonth())) {
      throw Syntax.error(
          "there is no interval from " + first + " to " + last, Syntax.span(context));
    }
    return new IntervalType(first, last);
  }

  private static IntervalType.Unit unit(Token token) {
    for (IntervalType.Unit unit : IntervalType.Unit.values()) {
      if (((Lexeme) token).is(unit.name())) {
        return unit;
      }
    }
    throw Syntax.error(
        "expected YEAR, MONTH, DAY, HOUR, MINUTE or SECOND, but found " + token.getText(),
        Syntax.span(token));
  }

  private DataType complex(ComplexTypeContext context) {
    return switch (context.kind.getType()) {
      case SqlGrammar.ARRAY -> DataTypes.array(declared(context.members.get(0)));
      case SqlGrammar.MAP ->
          DataTypes.map(declared(context.members.get(0)), declared(context.members.get(1)));
      default -> struct(context.fields);
    };
  }

  DataType struct(List<StructFieldContext> fields) {
    return new StructType(
        Syntax.map(fields, field -> new StructField(field.name.getText(), declared(field.type))));
  }

  private static SqlException unknown(String name, DataTypeContext context) {
    Span span = Syntax.span(context);
    boolean isOfSpark =
        name.equals("geometry") || name.equals("geography") || name.startsWith("timestamp");
    return isOfSpark
        ? Syntax.unsupported("the type " + span.text(), span)
        : new SqlException(
            new Diagnostic("UNSUPPORTED_DATATYPE", "there is no type " + span.text(), span)
                .withSuggestions(Misspellings.closest(name, COMMON_NAMES).remove(name)));
  }

  private static SqlException failure(String errorClass, String message, DataTypeContext context) {
    return new SqlException(errorClass, message, Syntax.span(context));
  }
}
