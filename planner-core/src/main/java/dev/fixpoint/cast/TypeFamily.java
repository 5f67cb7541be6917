package dev.fixpoint.cast;

import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;

import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.TypePattern;
import io.vavr.collection.Array;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A pattern of several types, which also says what other types are implicitly cast to. */
public final class TypeFamily implements TypePattern {
  public static final TypeFamily ANY = ofKinds("any", TypeKind.values());

  /** A string or a bare NULL becomes a double. */
  public static final TypeFamily NUMERIC =
      ofKinds(
              "numeric",
              TypeKind.TINYINT,
              TypeKind.SMALLINT,
              TypeKind.INT,
              TypeKind.BIGINT,
              TypeKind.FLOAT,
              TypeKind.DOUBLE,
              TypeKind.DECIMAL)
          .casting(DOUBLE, TypeKind.NULL, TypeKind.STRING);

  /** A bare NULL becomes an int. */
  public static final TypeFamily INTEGRAL =
      ofKinds("integral", TypeKind.TINYINT, TypeKind.SMALLINT, TypeKind.INT, TypeKind.BIGINT)
          .casting(INT, TypeKind.NULL);

  /** A string or a bare NULL becomes a decimal(38,18). */
  public static final TypeFamily ANY_DECIMAL =
      ofKinds("decimal", TypeKind.DECIMAL)
          .casting(DataTypes.decimal(38, 18), TypeKind.NULL, TypeKind.STRING);

  /** With or without a zone. A date, a string or a bare NULL becomes one with a zone. */
  public static final TypeFamily ANY_TIMESTAMP =
      ofKinds("timestamp", TypeKind.TIMESTAMP, TypeKind.TIMESTAMP_NTZ)
          .casting(TIMESTAMP, TypeKind.NULL, TypeKind.STRING, TypeKind.DATE);

  public static final TypeFamily ANY_TIME =
      ofKinds("time", TypeKind.TIME).casting(new TimeType(6), TypeKind.NULL);
  public static final TypeFamily YEAR_MONTH_INTERVAL =
      ofKinds("year-month interval", TypeKind.YEAR_MONTH_INTERVAL)
          .casting(IntervalType.YEAR_TO_MONTH, TypeKind.NULL);
  public static final TypeFamily DAY_TIME_INTERVAL =
      ofKinds("day-time interval", TypeKind.DAY_TIME_INTERVAL)
          .casting(IntervalType.DAY_TO_SECOND, TypeKind.NULL);

  /** Like the next two, it refuses a bare NULL, whose parts would have no type. */
  public static final TypeFamily ANY_ARRAY = ofKinds("array", TypeKind.ARRAY);

  public static final TypeFamily ANY_MAP = ofKinds("map", TypeKind.MAP);
  public static final TypeFamily ANY_STRUCT = ofKinds("struct", TypeKind.STRUCT);
  public static final TypeFamily ORDERABLE = of("orderable", DataType::isOrderable);

  private final String name;
  private final TypePattern members;
  private final Map<TypeKind, DataType> casts;
  private final Array<TypePattern> alternatives;

  private TypeFamily(
      String name,
      TypePattern members,
      Map<TypeKind, DataType> casts,
      Array<TypePattern> alternatives) {
    this.name = name;
    this.members = members;
    this.casts = casts;
    this.alternatives = alternatives;
  }

  /** The types that pass a test. Nothing is cast to them. */
  public static TypeFamily of(String name, TypePattern members) {
    return new TypeFamily(name, members, Map.of(), Array.empty());
  }

  /** The types of some kinds. Nothing is cast to them. */
  public static TypeFamily ofKinds(String name, TypeKind... kinds) {
    Set<TypeKind> members = EnumSet.copyOf(Arrays.asList(kinds));
    return of(name, type -> members.contains(type.kind()));
  }

  /** One type or a bare NULL, for a parameter that takes no implicit cast. */
  public static TypeFamily exactly(DataType type) {
    return of(type.name(), type).casting(type, TypeKind.NULL);
  }

  /** What any of the patterns matches. Another type is cast to the first that can take it. */
  public static TypeFamily oneOf(TypePattern... patterns) {
    Array<TypePattern> all = Array.of(patterns);
    return new TypeFamily(
        all.mkString(" or "), type -> all.exists(each -> each.matches(type)), Map.of(), all);
  }

  /** This family, with values of the given kinds implicitly cast to one of its types. */
  public TypeFamily casting(DataType target, TypeKind... sources) {
    Map<TypeKind, DataType> more = new EnumMap<>(TypeKind.class);
    more.putAll(casts);
    for (TypeKind source : sources) {
      more.put(source, target);
    }
    return new TypeFamily(name, members, more, alternatives);
  }

  @Override
  public boolean matches(DataType type) {
    return members.matches(type);
  }

  @Nullable DataType castTarget(DataType source) {
    return casts.get(source.kind());
  }

  Array<TypePattern> alternatives() {
    return alternatives;
  }

  @Override
  public String toString() {
    return name;
  }
}
