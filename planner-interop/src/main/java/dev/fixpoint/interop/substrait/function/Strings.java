package dev.fixpoint.interop.substrait.function;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.expr.Call;
import dev.fixpoint.interop.substrait.message.Declared;
import dev.fixpoint.interop.substrait.message.Extension;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Functions on strings. The standard says nothing of negative lengths, empty search texts or
 * escapes in patterns, so no call that is written here can meet one.
 */
final class Strings {
  private Strings() {}

  static void addTo(Map<String, MappedCall.Translation> table) {
    Map<String, MappedCall.Translation> onText = new HashMap<>();
    onText.put("upper", use -> use.as(function("upper").with("char_set", "UTF8")));
    onText.put("lower", use -> lower(use.argument(0), use.terms()));
    onText.put("reverse", use -> use.as(function("reverse")));
    onText.put("length", use -> count("char_length", use.terms(), use.argument(0)));
    onText.put("octet_length", use -> count("octet_length", use.terms(), use.argument(0)));
    onText.put("bit_length", use -> count("bit_length", use.terms(), use.argument(0)));
    onText.put("instr", use -> use.size() == 2 ? position(use, 0, 1) : null);
    onText.put("locate", use -> use.size() == 2 ? position(use, 1, 0) : null);
    onText.put("startswith", use -> search(use, "", "%", () -> use.as(heedingCase("starts_with"))));
    onText.put("endswith", use -> search(use, "%", "", () -> use.as(heedingCase("ends_with"))));
    onText.put(
        "contains",
        use -> search(use, "%", "%", () -> use.terms().compare("gt", position(use, 0, 1), 0)));
    onText.put("ilike", use -> like(use, text -> lower(text, use.terms())));
    onText.put("concat", Strings::concat);
    onText.put("concat_ws", Strings::concatWithSeparator);
    onText.put("substring", Strings::substring);
    onText.put(
        "left",
        use -> slice(use.terms(), use.argument(0), RexOperators.number(1, INT), length(use, 1)));
    onText.put(
        "right",
        use -> use.terms().call(function("right"), STRING, use.argument(0), length(use, 1)));
    onText.put(
        "repeat",
        use ->
            use.terms()
                .call(function("repeat"), STRING, use.argument(0), length(use, 1).as(BIGINT)));
    onText.put("replace", Strings::replace);
    onText.put("btrim", use -> trim("trim", use, 0));
    for (String name : List.of("trim", "ltrim", "rtrim")) {
      onText.put(name, use -> trim(name, use, use.size() - 1));
    }
    onText.put("lpad", use -> pad("lpad", use));
    onText.put("rpad", use -> pad("rpad", use));
    onText.forEach(
        (name, translation) -> table.put(name, use -> isOnText(use) ? translation.of(use) : null));
  }

  /** Several of these names also take bytes or arrays. */
  private static boolean isOnText(MappedCall use) {
    return use.size() > 0
        && use.takesOnly(type -> type.is(TypeKind.STRING) || type.is(TypeKind.INT));
  }

  private static Declared function(String name) {
    return Extension.STRING.function(name);
  }

  private static Declared heedingCase(String name) {
    return function(name).with("case_sensitivity", "CASE_SENSITIVE");
  }

  private static Value lower(Value text, RexOperators terms) {
    return terms.call(function("lower").with("char_set", "UTF8"), STRING, text);
  }

  private static Value count(String name, RexOperators terms, Value text) {
    return terms.call(function(name), BIGINT, text).as(INT);
  }

  private static Value position(MappedCall use, int text, int wanted) {
    return use.terms()
        .call(heedingCase("strpos"), BIGINT, use.argument(text), use.argument(wanted))
        .as(INT);
  }

  /** An argument that counts characters, where Spark takes a negative number for none. */
  private static Value length(MappedCall use, int position) {
    return use.constant(position) instanceof Integer length
        ? RexOperators.number(Math.max(length, 0), INT)
        : use.terms().atLeast(0, use.argument(position));
  }

  /** More consumers have LIKE than the three searches. */
  private static Value search(
      MappedCall use, String before, String after, Supplier<Value> otherwise) {
    return use.constant(1) instanceof String text
            && text.chars().noneMatch(c -> c == '%' || c == '_' || c == '\\')
        ? use.terms()
            .call(
                heedingCase("like"),
                BOOLEAN,
                use.argument(0),
                RexOperators.text(before + text + after))
        : otherwise.get();
  }

  static Value like(MappedCall use, UnaryOperator<Value> normalize) {
    if (!(use.constant(1) instanceof String pattern)) {
      throw TypeMessages.lacking("LIKE with a pattern that is not a constant");
    }
    if (pattern.contains("\\")
        || (use.size() > 2
            && (!(use.constant(2) instanceof String escape) || pattern.contains(escape)))) {
      throw TypeMessages.lacking("an escape character in a LIKE pattern");
    }
    return use.terms()
        .call(
            heedingCase("like"),
            BOOLEAN,
            normalize.apply(use.argument(0)),
            normalize.apply(use.argument(1)));
  }

  /** The test for NULL makes the result right also where the option is ignored. */
  private static Value concat(MappedCall use) {
    List<Value> parts = new ArrayList<>();
    use.call()
        .walk(
            part -> {
              boolean isConcat =
                  part instanceof Call call && call.routine().equals(use.call().routine());
              if (!isConcat) {
                parts.add(use.translator().apply(part));
              }
              return isConcat;
            });
    return parts.isEmpty()
        ? RexOperators.text("")
        : use.terms().unlessNull(Array.ofAll(parts), inPairs(parts, use.terms()));
  }

  /** Isthmus takes no more than two. */
  private static Value inPairs(List<Value> parts, RexOperators terms) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    int half = parts.size() / 2;
    return terms.call(
        function("concat:str").with("null_handling", "ACCEPT_NULLS"),
        STRING,
        inPairs(parts.subList(0, half), terms),
        inPairs(parts.subList(half, parts.size()), terms));
  }

  /** Spark leaves NULLs out. Each other part gets a separator in front, and the first loses it. */
  private static @Nullable Value concatWithSeparator(MappedCall use) {
    if (use.size() < 2 || !(use.constant(0) instanceof String separator)) {
      return null;
    }
    RexOperators terms = use.terms();
    Array<Value> parts =
        use.arguments()
            .tail()
            .map(
                part ->
                    terms
                        .isNull(part)
                        .thenElse(
                            RexOperators.text(""),
                            inPairs(List.of(RexOperators.text(separator), part), terms)));
    Value start = RexOperators.number(separator.codePointCount(0, separator.length()) + 1, INT);
    return slice(terms, inPairs(parts.asJava(), terms), start);
  }

  private static Value substring(MappedCall use) {
    RexOperators terms = use.terms();
    Value text = use.argument(0);
    if (use.constant(1) instanceof Integer position && position >= 0) {
      Value start = RexOperators.number(Math.max(position, 1), INT);
      return use.size() == 2
          ? slice(terms, text, start)
          : slice(terms, text, start, length(use, 2));
    }
    Value position = use.argument(1);
    Value fromEnd =
        terms.arithmetic("add", count("char_length", terms, text), terms.plus(position, 1));
    Value start = terms.compare("lt", position, 0).thenElse(fromEnd, terms.atLeast(1, position));
    if (use.size() == 2) {
      return slice(terms, text, terms.atLeast(1, start));
    }
    // What lies before the first character counts towards the length.
    Value missing =
        terms.atLeast(0, terms.arithmetic("subtract", RexOperators.number(1, INT), start));
    Value length = terms.atLeast(0, terms.arithmetic("subtract", length(use, 2), missing));
    return slice(terms, text, terms.atLeast(1, start), length);
  }

  private static Value slice(RexOperators terms, Value... textStartAndLength) {
    return terms.call(function("substring"), STRING, textStartAndLength);
  }

  private static Value replace(MappedCall use) {
    Array<Value> values = use.arguments();
    RexOperators terms = use.terms();
    Value replaced = terms.call(heedingCase("replace"), STRING, values.toJavaArray(Value[]::new));
    return use.constant(1) instanceof String search && !search.isEmpty()
        ? replaced
        : terms
            .compare("equal", values.get(1), RexOperators.text(""))
            .thenElse(terms.unlessNull(values.tail(), values.head()), replaced);
  }

  private static @Nullable Value trim(String name, MappedCall use, int text) {
    Object characters = use.size() == 1 ? " " : use.constant(1 - text);
    return characters instanceof String set && !set.isEmpty()
        ? use.terms().call(function(name), STRING, use.argument(text), RexOperators.text(set))
        : null;
  }

  private static @Nullable Value pad(String name, MappedCall use) {
    return use.size() == 3 && use.constant(2) instanceof String filling && !filling.isEmpty()
        ? use.terms().call(function(name), STRING, use.argument(0), length(use, 1), use.argument(2))
        : null;
  }
}
