package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_DECIMALS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_FLOATS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTEGERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_NUMBERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_SCALARS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_STRINGS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;

import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.TypeFamilies;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The little of standard SQL that surely means what Spark's does. Other dialects add to it. */
public final class Standard {
  public static final Dialect DIALECT =
      dialect(
          "standard",
          EnumSet.of(Feature.THREE_VALUED_IN, Feature.FULL_JOIN_WITHOUT_KEY),
          new StandardValues(),
          spellings()
              .add(Constructs.LIMIT, "FETCH FIRST $1 ROWS ONLY")
              .add(Constructs.OFFSET, "OFFSET $1 ROWS")
              .add(Constructs.LIMIT_OFFSET, "OFFSET $2 ROWS FETCH FIRST $1 ROWS ONLY"));

  private Standard() {}

  static Dialect dialect(
      String name, Set<Feature> features, StandardValues values, Spellings spellings) {
    return new Dialect(
        name,
        features,
        values::identifier,
        Common::withoutDefaults,
        values::typeName,
        values::literal,
        spellings);
  }

  static Spellings spellings() {
    Spellings spellings = Common.spellings();
    Common.addEquality(spellings, ON_SCALARS);
    Common.addLike(spellings, Standard::escape);
    return spellings
        .add("< <= > >=", ON_SCALARS, "$1 $F $2")
        .add("between", ON_SCALARS.and(Standard::compareAsTheyAre), "$1 BETWEEN $2 AND $3")
        .add(
            "nullif",
            ON_SCALARS.and(Standard::compareAsTheyAre),
            "CASE WHEN $1 = $2 THEN NULL ELSE $1 END")
        .add("nullif", ON_SCALARS.and(Standard::isPlainNullIf), "nullif($1, $2)")
        .add("+ - *", ON_INTEGERS.or(ON_FLOATS), "$1 $F $2")
        .add("negative", ON_NUMBERS, "-$1")
        .add("abs", ON_NUMBERS, "abs($1)")
        .add("concat", ON_STRINGS, use -> use.each(" || ", hole -> hole))
        .add("count", arity(1), "count{$1}")
        .add("count", Common::countsRows, "count{*}")
        .add("min max", ON_SCALARS, "$F{$1}")
        .add("sum", ON_INTEGERS.or(ON_DECIMALS), "CAST(sum{$1} AS $T)")
        .add("sum avg", first(TypeKind.DOUBLE), "$F{$1}")
        .add("row_number rank dense_rank", "CAST($F{} AS $T)")
        .add("percent_rank cume_dist", "$F{}")
        .add("ntile", "CAST(ntile{$1} AS $T)")
        .add("lead lag", arity(3), "$F{$1, $2, $3}")
        .add("lead lag", arity(3).and(use -> use.arguments().get(2).isNull()), "$F{$1, $2}")
        .add("nth_value", arity(2), "nth_value{$1, $2}")
        .add(Constructs.CAST, ON_INTEGERS.and(giving(DataType::isNumeric)), "CAST($1 AS $T)")
        .add(Constructs.CAST, ON_INTEGERS.and(giving(TypeKind.STRING)), "CAST($1 AS $T)")
        .add(Constructs.SORT_KEY, ON_SCALARS, "$1")
        .add(Constructs.RANGE_OFFSET, ON_NUMBERS, "$2");
  }

  /** The operands of these two functions are not cast to one type in the plan. */
  static boolean compareAsTheyAre(Use use) {
    return use.arguments().forAll(each -> each.type().equals(use.type(0)))
        || use.arguments().forAll(each -> TypeFamilies.isExact(each.type()))
        || (use.type(0).is(TypeKind.DOUBLE)
            && use.arguments().forAll(each -> each.type().isNumeric()));
  }

  /** An engine may expand it to a CASE, and so evaluate the first operand twice. */
  private static boolean isPlainNullIf(Use use) {
    return use.type(0).equals(use.type(1)) && use.arguments().head().isDeterministic();
  }

  /** The clause for a pattern that is put in lower case, which must not change its escape. */
  static @Nullable String escapeInLowerCase(Use use) {
    return use.constant(2) instanceof String escape && escape.chars().anyMatch(Character::isLetter)
        ? use.refuse("its escape is a letter")
        : escape(use);
  }

  /** The ESCAPE clause; null for a constant pattern that Spark would fail on. */
  static @Nullable String escape(Use use) {
    String escape = use.size() == 2 ? "\\" : (String) use.constant(2);
    if (escape == null || escape.length() != 1 || escape.charAt(0) > '~' || "%_".contains(escape)) {
      return null;
    }
    if (use.constant(1) instanceof String pattern) {
      if (!pattern.contains(escape) && !pattern.contains("\\")) {
        return "";
      }
      String quoted = Pattern.quote(escape);
      if (pattern.replaceAll(quoted + "(" + quoted + "|%|_)", "").contains(escape)) {
        return null;
      }
    }
    return " ESCAPE " + use.string(escape);
  }
}
